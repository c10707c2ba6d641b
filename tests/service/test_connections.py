import asyncio
import socket

import uvicorn
from uvicorn.server import ServerState

from tienlen_service.front.connections import Connection

EVENT = b"e" * 2000
CHUNK = b"7d0\r\n" + EVENT + b"\r\n"


async def connect():
    ours, theirs = socket.socketpair()
    config = uvicorn.Config(lambda: None, log_config=None, ws="none", interface="asgi3")
    connection = Connection(config=config, server_state=ServerState(), app_state={})
    transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
        lambda: connection, ours
    )
    return connection, transport, *await asyncio.open_connection(sock=theirs)


def test_chunks_are_refused_while_the_reader_is_behind_and_once_it_has_gone():
    async def scenario():
        connection, transport, reader, writer = await connect()
        taken = sum(connection.write_chunk(EVENT) for _ in range(5000))
        assert 0 < transport.get_write_buffer_size() <= (64 << 10) + len(CHUNK)

        assert await reader.readexactly(taken * len(CHUNK)) == taken * CHUNK
        assert connection.write_chunk(EVENT)
        transport.abort()
        assert not connection.write_chunk(EVENT)
        writer.close()

    asyncio.run(scenario())

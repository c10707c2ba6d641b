"""A log in memory, whose operator has the key and can do anything with it."""

import json
import threading
import uuid
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from games.proof import seals, tiles, tree
from games.proof.checkpoints import Checkpoint
from games.proof.notes import Signer
from games.proof.tiles import Tile
from tests.games.engine.test_verify import kept

ORIGIN = "tienlen.example.org/log"
OURS, OTHER = Signer(ORIGIN, b"1" * 32), Signer(ORIGIN, b"2" * 32)
CLOCK = {"turn_seconds": 30, "reserve_seconds": 60, "missed_turns": 3}


def made_up(count, start=0):
    numbers = range(start, start + count)
    return [seals.entry_text(uuid.UUID(int=number), f"{number:064x}") for number in numbers]


class Log:
    def __init__(self, entries=(), signer=OURS):
        self.signer, self.keys, self.asked = signer, [signer.key], []
        self.rewrite(entries)

    def rewrite(self, entries):
        self.edge, self.entries, self.hashes = tree.Edge(), [], {}
        self.append(entries)

    def append(self, entries):
        for entry in entries:
            for height, hash in enumerate(self.edge.append(entry)):
                self.hashes[tree.Subtree(height, len(self.entries) >> height)] = hash
            self.entries.append(entry)

    @property
    def checkpoint(self):
        return Checkpoint(ORIGIN, self.edge.size, self.edge.root).signed_by(self.signer)

    def seal(self, record):
        record = {"clock": CLOCK} | record
        self.append([seals.entry_text(record["header"]["game"], seals.digest_of(record))])
        index = self.edge.size - 1
        proof = tree.prove(index, index + 1, self.hashes)
        return record | {
            "seal": seals.seal_json(str(self.signer.key), index, proof, self.checkpoint)
        }

    def file(self, path):
        self.asked.append(path)
        if path == "/api/v1/keys":
            return json.dumps({"keys": [{"key": str(key)} for key in self.keys]}).encode()
        if path == "/log/checkpoint":
            return self.checkpoint.encode()
        tile = Tile.at(path.removeprefix("/log/"))
        if tile is None or tile.subtrees[-1] not in self.hashes:
            return None
        if tile.level is None:
            return tiles.bundle(self.entries[leaf.number] for leaf in tile.subtrees)
        return b"".join(self.hashes[subtree] for subtree in tile.subtrees)

    @contextmanager
    def served(self):
        log = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = log.file(self.path)
                self.send_response(body if isinstance(body, int) else 404 if body is None else 200)
                self.send_header("Retry-After", "0")
                self.end_headers()
                self.wfile.write(body if isinstance(body, bytes) else b"")

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}"
            finally:
                server.shutdown()


def sealed(ruleset="southern", signer=OURS):
    return Log(made_up(6), signer).seal(kept(ruleset))

"""A client of the Tiến Lên service. Each operation of the API is a method, under its own name."""

from tienlen_client import errors, types
from tienlen_client.async_client import AsyncClient
from tienlen_client.calls import Event
from tienlen_client.problems import ApiError
from tienlen_client.sign_in import DeviceGrant
from tienlen_client.sync_client import Client

__all__ = ["ApiError", "AsyncClient", "Client", "DeviceGrant", "Event", "errors", "types"]

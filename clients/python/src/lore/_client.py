"""The two clients."""

import contextlib
import copy
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from typing import Any, ClassVar, ParamSpec, Self, TypeVar

import httpx

from lore._api import Operations
from lore._connection import Call, Connection, Runner
from lore._errors import InvalidError, UnavailableError
from lore._server import find_server
from lore.types import Record

P = ParamSpec("P")
Page = TypeVar("Page", bound=Mapping[str, Any])


def _named(**caller: str | None) -> dict[str, str]:
    return {name: value for name, value in caller.items() if value is not None}


class _Client(Operations):
    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        space: str | None = None,
        user: str | None = None,
        agent: str | None = None,
        ca_cert: str | None = None,
        timeout: float = 180,
        retries: int = 7,
    ) -> None:
        """With no `url` and `key`, it uses LORE_URL and LORE_KEY, or else the local server and its admin key."""
        if retries < 0:
            raise InvalidError(f"retries cannot be {retries}")
        connection = Connection(find_server(url, key, ca_cert), timeout, retries)
        self.runner = Runner(connection, _named(space=space, user=user, agent=agent))

    def using(self, *, space: str | None = None, user: str | None = None, agent: str | None = None) -> Self:
        """Returns a client for another space, user or agent, on the same connections."""
        other = copy.copy(self)
        caller = {**self.runner.caller, **_named(space=space, user=user, agent=agent)}
        other.runner = Runner(self.runner.connection, caller)
        return other

    def _export_request(self, user: str | None) -> httpx.Request:
        return self.runner.connection.request(Call("GET", "/v1/export", {"user": user}), self.runner.caller)


class _ExportReader:
    """Splits an export at line feeds alone, as text may hold Unicode's other line breaks, and checks that it ends."""

    def __init__(self) -> None:
        self._partial, self._ended = bytearray(), False

    def feed(self, chunk: bytes) -> Iterator[Record]:
        *lines, rest = chunk.split(b"\n")
        for line in lines:
            record: Record = json.loads(self._partial + line)
            self._partial, self._ended = bytearray(), "end" in record
            yield record
        self._partial += rest

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        if not self._ended and isinstance(error, httpx.TransportError | None):
            raise UnavailableError("the export was cut short") from error


class Lore(_Client):
    """A client of lore's HTTP API. Threads may share it."""

    def export(self, *, user: str | None = None) -> Iterator[Record]:
        """Stream a space, or one user."""
        response = self.runner.connection.send(self._export_request(user), stream=True)
        with contextlib.closing(response), _ExportReader() as reader:
            for chunk in response.iter_bytes():
                yield from reader.feed(chunk)

    def close(self) -> None:
        self.runner.connection.pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncLore(_Client):
    """`Lore` for asyncio."""

    awaits: ClassVar[bool] = True

    async def export(self, *, user: str | None = None) -> AsyncIterator[Record]:
        """Stream a space, or one user."""
        response = await self.runner.connection.asend(self._export_request(user), stream=True)
        async with contextlib.aclosing(response):
            with _ExportReader() as reader:
                async for chunk in response.aiter_bytes():
                    for record in reader.feed(chunk):
                        yield record

    async def aclose(self) -> None:
        await self.runner.connection.loop_pool.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()


def pages(method: Callable[P, Page], /, *args: P.args, **kwargs: P.kwargs) -> Iterator[Page]:
    """Yields every page of a list, as in `pages(lore.list_facts, status="all")`."""
    while True:
        yield (page := method(*args, **kwargs))
        if not page["next"]:
            return
        kwargs["cursor"] = page["next"]


async def apages(method: Callable[P, Awaitable[Page]], /, *args: P.args, **kwargs: P.kwargs) -> AsyncIterator[Page]:
    """`pages` for `AsyncLore`."""
    while True:
        yield (page := await method(*args, **kwargs))
        if not page["next"]:
            return
        kwargs["cursor"] = page["next"]

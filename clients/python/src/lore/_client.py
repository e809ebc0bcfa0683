"""The two clients."""

import contextlib
import copy
import itertools
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterator, Mapping
from typing import Any, ClassVar, ParamSpec, Self, TypeVar

from urllib3.exceptions import HTTPError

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

    def _export(self, user: str | None) -> Generator[Record, None, None]:
        record: Record = {}
        response = self.runner.connection.send(
            Call("GET", "/v1/export", {"user": user}), self.runner.caller, stream=True
        )
        with contextlib.closing(response), contextlib.suppress(HTTPError):  # The last record tells if all arrived.
            for line in response:
                if line.endswith(b"\n"):
                    yield (record := json.loads(line))
        if "end" not in record:
            raise UnavailableError("the export was cut short")


class Lore(_Client):
    """A client of lore's HTTP API. Threads may share it."""

    def export(self, *, user: str | None = None) -> Iterator[Record]:
        """Stream a space, or one user."""
        return self._export(user)

    def close(self) -> None:
        self.runner.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncLore(_Client):
    """`Lore` for asyncio. Its requests run on threads, so cancelling a call stops the wait but not the request."""

    awaits: ClassVar[bool] = True

    async def export(self, *, user: str | None = None) -> AsyncIterator[Record]:
        """Stream a space, or one user."""
        records = self._export(user)
        while batch := await self.runner.connection.in_thread(lambda: list(itertools.islice(records, 100))):
            for record in batch:
                yield record

    async def aclose(self) -> None:
        self.runner.connection.close()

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

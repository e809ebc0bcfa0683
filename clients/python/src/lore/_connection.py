"""Sends calls, with or without an event loop, and tries them again."""

import asyncio
import datetime
import functools
import json
import random
import time
import uuid
from collections.abc import Generator, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast
from urllib.parse import quote

import httpx

from lore._errors import UnavailableError, error_of
from lore._server import Server

T = TypeVar("T")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0


@dataclass(frozen=True)
class Call:
    """One HTTP call. A field that is None is left out."""

    method: str
    path: str
    fields: Mapping[str, Any]


Steps = Generator[Call, Any, T]
"""Work that is written once for both kinds of client: it yields each call, and is sent the reply."""


def _plain(value: object) -> Any:
    """Gives the JSON form of what the json module does not know."""
    if isinstance(value, datetime.datetime):
        return (value if value.tzinfo else value.astimezone()).isoformat()
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent as JSON")


_encode = json.JSONEncoder(default=_plain, allow_nan=False, separators=(",", ":")).encode


class Connection:
    """The kept-alive connections to one server. Any number of threads and event loops may share it."""

    def __init__(self, server: Server, timeout: float, retries: int) -> None:
        self._url, self._retries = server.url, retries
        self._headers = httpx.Headers({"Authorization": f"Bearer {server.key}", "Content-Type": "application/json"})
        self._timeout = {"timeout": httpx.Timeout(timeout, connect=min(timeout, 5)).as_dict()}
        # Loading the system's certificates is slow, and plain HTTP needs none.
        self._options: dict[str, Any] = {
            "verify": server.trust or server.url.startswith("https:"),
            "trust_env": not server.local,
        }
        self._parse_url = functools.lru_cache(maxsize=128)(httpx.URL)
        self.pool = httpx.Client(**self._options)
        self._loop_pools: dict[asyncio.AbstractEventLoop, httpx.AsyncClient] = {}

    @property
    def loop_pool(self) -> httpx.AsyncClient:
        """The running loop's pool, since a connection cannot move between loops."""
        loop = asyncio.get_running_loop()
        if loop not in self._loop_pools:
            live = {other: pool for other, pool in self._loop_pools.copy().items() if not other.is_closed()}
            self._loop_pools = live | {loop: httpx.AsyncClient(**self._options)}
        return self._loop_pools[loop]

    def request(self, call: Call, caller: Mapping[str, str]) -> httpx.Request:
        """Builds the request once, so that every attempt carries the same request_id."""
        fields = {**caller, **{name: value for name, value in call.fields.items() if value is not None}}
        path, query, body = call.path, None, None
        if "{id}" in path:  # Escaped dots keep the ids . and .. from changing the route.
            path = path.replace("{id}", quote(fields.pop("id"), safe="").replace(".", "%2E"))
        if call.method == "POST":
            fields.setdefault("request_id", uuid.uuid4().hex)
        if call.method in ("GET", "DELETE"):
            query = {name: _plain(v) if isinstance(v, datetime.date) else v for name, v in fields.items()}
        else:
            body = _encode(fields)
        url = self._parse_url(self._url + path)
        return httpx.Request(
            call.method, url, params=query, content=body, headers=self._headers, extensions=self._timeout
        )

    def _pause(self, attempt: int, outcome: httpx.Response | httpx.TransportError) -> float:
        """Returns the seconds to wait after a failed attempt, or raises if there is to be no other."""
        asked = ""
        if isinstance(outcome, httpx.Response):
            error, asked = error_of(outcome), outcome.headers.get("Retry-After", "")
        else:
            error = UnavailableError(f"cannot reach lore at {self._url}: {outcome!r}")
        if not isinstance(error, UnavailableError) or attempt >= self._retries:
            raise error
        pause = max(_FIRST_PAUSE * 2.0**attempt, int(asked) if asked.isdecimal() else 0)
        return min(pause, _LONGEST_PAUSE) * random.uniform(1, 1.25)

    def send(self, request: httpx.Request, *, stream: bool = False) -> httpx.Response:
        attempt = 0
        while True:
            try:
                response = self.pool.send(request, stream=stream)
                if response.is_success:
                    return response
                response.read()
                time.sleep(self._pause(attempt, response))
            except httpx.TransportError as error:
                time.sleep(self._pause(attempt, error))
            attempt += 1

    async def asend(self, request: httpx.Request, *, stream: bool = False) -> httpx.Response:
        attempt = 0
        while True:
            try:
                response = await self.loop_pool.send(request, stream=stream)
                if response.is_success:
                    return response
                await response.aread()
                await asyncio.sleep(self._pause(attempt, response))
            except httpx.TransportError as error:
                await asyncio.sleep(self._pause(attempt, error))
            attempt += 1


@dataclass(frozen=True)
class Runner:
    """Carries out steps for one space, user and agent."""

    connection: Connection
    caller: Mapping[str, str]

    def run(self, steps: Steps[T]) -> T:
        reply = None
        try:
            while True:
                reply = self.connection.send(self.connection.request(steps.send(reply), self.caller)).json()
        except StopIteration as done:
            return cast(T, done.value)

    async def arun(self, steps: Steps[T]) -> T:
        reply = None
        try:
            while True:
                reply = (await self.connection.asend(self.connection.request(steps.send(reply), self.caller))).json()
        except StopIteration as done:
            return cast(T, done.value)

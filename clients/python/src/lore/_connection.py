"""Sends calls, and tries them again."""

import asyncio
import datetime
import json
import random
import time
import uuid
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar, cast
from urllib.parse import quote, urlencode, urlsplit

import urllib3
from urllib3.exceptions import HTTPError

from lore._errors import InvalidError, LoreError, UnavailableError, error_of
from lore._server import Server

T = TypeVar("T")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0
# How many connections are kept open, and how many async calls are in flight at once.
_CONNECTIONS = 64


@dataclass(frozen=True)
class Call:
    """One HTTP call. A field that is None is left out."""

    method: str
    path: str
    fields: Mapping[str, Any]


@dataclass(frozen=True)
class _Failure:
    """An attempt that failed, with the seconds that the server asked to be left alone for."""

    error: LoreError
    retry_after: int = 0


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


def _request(call: Call, caller: Mapping[str, str]) -> tuple[str, bytes | None]:
    """Returns a call's path and body."""
    path, fields = call.path, {**caller, **{name: value for name, value in call.fields.items() if value is not None}}
    if "{id}" in path:  # Escaped dots keep the ids . and .. from changing the route.
        path = path.replace("{id}", quote(fields.pop("id"), safe="").replace(".", "%2E"))
    if call.method in ("GET", "DELETE"):
        query = {name: _plain(value) if isinstance(value, datetime.date) else value for name, value in fields.items()}
        return f"{path}?{urlencode(query, doseq=True)}", None
    if call.method == "POST" and "request_id" not in fields:
        fields["request_id"] = uuid.uuid4().hex
    return path, _encode(fields).encode()


class Connection:
    """The kept-alive connections to one server. Any number of threads and event loops may share it."""

    def __init__(self, server: Server, timeout: float, retries: int) -> None:
        url = urlsplit(server.url)
        if url.scheme not in ("http", "https") or not url.hostname:
            raise InvalidError(f"the url must be like http://127.0.0.1:7077, not {server.url!r}")
        self._server, self._prefix, self._retries = server, url.path, retries
        self._pool = urllib3.connection_from_url(
            server.url,
            headers={"Authorization": f"Bearer {server.key.strip()}", "Content-Type": "application/json"},
            timeout=urllib3.Timeout(connect=min(timeout, 5), read=timeout),
            retries=False,
            maxsize=_CONNECTIONS,
            **(server.tls if url.scheme == "https" else {}),
        )
        self._threads = ThreadPoolExecutor(_CONNECTIONS, "lore")

    def send(self, call: Call, caller: Mapping[str, str], *, stream: bool = False) -> urllib3.BaseHTTPResponse:
        """Every attempt sends the same bytes, and so the same request_id."""
        path, body = _request(call, caller)
        attempt = 0
        while True:
            outcome = self._attempt(call.method, path, body, stream)
            if not isinstance(outcome, _Failure):
                return outcome
            if not isinstance(outcome.error, UnavailableError) or attempt >= self._retries:
                raise outcome.error
            pause = max(_FIRST_PAUSE * 2**attempt, outcome.retry_after)
            time.sleep(min(pause, _LONGEST_PAUSE) * random.uniform(1, 1.25))
            attempt += 1

    def _attempt(self, method: str, path: str, body: bytes | None, stream: bool) -> urllib3.BaseHTTPResponse | _Failure:
        if self._server.has_left():
            return _Failure(UnavailableError(f"the server on {self._server.folder} has left {self._server.url}"))
        try:
            response = self._pool.urlopen(method, self._prefix + path, body, redirect=False, preload_content=not stream)
            if response.status == 200:
                return response
            asked = response.headers.get("Retry-After", "")
            return _Failure(error_of(response), int(asked) if asked.isdecimal() else 0)
        except HTTPError as cause:
            return _Failure(UnavailableError(f"cannot reach lore at {self._server.url}: {cause}"))

    async def in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        """Runs blocking work off the event loop, leaving the loop's own executor to its program."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    def close(self) -> None:
        self._threads.shutdown(wait=False)
        self._pool.close()


@dataclass(frozen=True)
class Runner:
    """Carries out steps for one space, user and agent."""

    connection: Connection
    caller: Mapping[str, str]

    def run(self, steps: Steps[T]) -> T:
        reply = None
        try:
            while True:
                reply = self.connection.send(steps.send(reply), self.caller).json()
        except StopIteration as done:
            return cast(T, done.value)

    async def arun(self, steps: Steps[T]) -> T:
        reply = None
        try:
            while True:
                reply = (await self.connection.in_thread(self.connection.send, steps.send(reply), self.caller)).json()
        except StopIteration as done:
            return cast(T, done.value)

"""Makes one definition a plain method of `Lore` and a coroutine method of `AsyncLore`."""

from __future__ import annotations

import functools
from collections.abc import Callable, Coroutine
from types import MethodType
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, overload

from lore._connection import Call, Steps

if TYPE_CHECKING:
    from lore._client import AsyncLore, Lore

P = ParamSpec("P")
T = TypeVar("T")


class Operation(Generic[P, T]):
    def __init__(self, steps: Callable[Concatenate[Any, P], Steps[T]]) -> None:
        @functools.wraps(steps)
        def blocking(client: Lore, /, *args: P.args, **kwargs: P.kwargs) -> T:
            return client.runner.run(steps(client, *args, **kwargs))

        @functools.wraps(steps)
        async def awaiting(client: AsyncLore, /, *args: P.args, **kwargs: P.kwargs) -> T:
            return await client.runner.arun(steps(client, *args, **kwargs))

        self._blocking, self._awaiting = blocking, awaiting

    @overload
    def __get__(self, client: Lore, owner: type[Any]) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: AsyncLore, owner: type[Any]) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, client: Any, owner: type[Any]) -> Any:
        method = self._awaiting if getattr(owner, "awaits", False) else self._blocking
        return method if client is None else MethodType(method, client)


def one_call(method: str, path: str, arguments: dict[str, Any]) -> Steps[Any]:
    """The steps of a method whose arguments are the fields of one call."""
    fields = {name.removesuffix("_"): value for name, value in arguments.items() if name != "self"}
    return (yield Call(method, path, fields))

"""LangGraph's long-term store, on lore's keyed documents."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from langgraph.store.base import (
    BaseStore,
    GetOp,
    Item,
    ListNamespacesOp,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    TTLConfig,
    get_text_at_path,
)

from lore._client import AsyncLore, Lore
from lore._connection import Call, Steps
from lore.types import Document, NewDocument, Scope

_LARGEST_PAGE = 1000


class LoreStore(BaseStore):
    """A store in the memory that `lore` names. It has both the plain and the async methods, whichever client it is given.

    `index` lists the fields that a query is compared with, unless a put names its own; "$" is the whole value.
    `user_of` says whose memory a namespace, or a prefix of one, belongs to. `scope` is that of every write.
    """

    supports_ttl = True

    def __init__(
        self,
        lore: Lore | AsyncLore,
        *,
        index: Sequence[str] = ("$",),
        ttl: TTLConfig | None = None,
        user_of: Callable[[tuple[str, ...]], str | None] = lambda namespace: None,
        scope: Scope | None = None,
    ) -> None:
        if isinstance(index, str | Mapping):
            raise TypeError("index is a list of fields, such as ['text']: lore's own model makes the embeddings")
        self._runner, self._index, self._user_of, self._scope = lore.runner, index, user_of, scope
        self.ttl_config = ttl

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return self._runner.run(self._batch(ops))

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await self._runner.arun(self._batch(ops))

    def _batch(self, ops: Iterable[Op]) -> Steps[list[Result]]:
        """As in LangGraph's own stores, the reads of a batch see none of its puts, and the last put of a key wins."""
        results: list[Result] = []
        puts: dict[str | None, dict[tuple[tuple[str, ...], str], PutOp]] = defaultdict(dict)
        for op in ops:
            if isinstance(op, GetOp):
                results.append((yield from self._get(op)))
            elif isinstance(op, SearchOp):
                results.append((yield from self._search(op)))
            elif isinstance(op, ListNamespacesOp):
                results.append((yield from self._list_namespaces(op)))
            elif not op.key:  # To lore, deleting no key would mean the whole namespace.
                raise ValueError(f"a key in {op.namespace} is empty")
            else:
                puts[self._user_of(op.namespace)][op.namespace, op.key] = op
                results.append(None)
        for user, changes in puts.items():
            put = [self._document(op, op.value) for op in changes.values() if op.value is not None]
            delete = [{"path": op.namespace, "key": op.key} for op in changes.values() if op.value is None]
            fields = {"shelf": "store", "user": user, "put": put, "delete": delete, "scope": self._scope}
            yield Call("POST", "/v1/documents", fields)
        return results

    def _document(self, op: PutOp, value: Mapping[str, Any]) -> NewDocument:
        fields = self._index if op.index is None else op.index or ()
        texts = [text for field in fields for text in get_text_at_path(dict(value), field)]
        return {"path": op.namespace, "key": op.key, "value": value, "index": texts, "ttl": 60 * (op.ttl or 0)}

    def _select(self, path: tuple[str, ...], offset: int, limit: int, of: str, **fields: Any) -> Steps[list[Any]]:
        """Reads documents or paths, in as many pages as the limit needs."""
        route = "/v1/documents/" + ("read" if of == "documents" else of)
        fields |= {"shelf": "store", "user": self._user_of(path), "path": path}
        found: list[Any] = []
        while size := max(0, min(limit - len(found), _LARGEST_PAGE)):
            page = (yield Call("POST", route, fields | {"offset": offset + len(found), "limit": size}))[of]
            found += page
            if len(page) < size:
                break
        return found

    def _get(self, op: GetOp) -> Steps[Item | None]:
        found = yield from self._select(op.namespace, 0, 1, "documents", keys=[op.key], refresh=op.refresh_ttl)
        return Item(**_item_fields(found[0])) if found else None

    def _search(self, op: SearchOp) -> Steps[list[SearchItem]]:
        fields = {"below": True, "filter": op.filter or None, "query": op.query, "refresh": op.refresh_ttl}
        found = yield from self._select(op.namespace_prefix, op.offset, op.limit, "documents", **fields)
        return [SearchItem(**_item_fields(document), score=document.get("score")) for document in found]

    def _list_namespaces(self, op: ListNamespacesOp) -> Steps[list[tuple[str, ...]]]:
        ends = {condition.match_type: condition.path for condition in op.match_conditions or ()}
        if len(ends) < len(op.match_conditions or ()) or op.max_depth == 0:
            raise ValueError("lore lists namespaces by at most one prefix and one suffix, to a depth of at least 1")
        fields = {"suffix": ends.get("suffix"), "depth": op.max_depth}
        paths = yield from self._select(ends.get("prefix", ()), op.offset, op.limit, "paths", **fields)
        return [tuple(path) for path in paths]


def _item_fields(document: Document) -> dict[str, Any]:
    return {
        "namespace": tuple(document["path"]),
        "key": document["key"],
        "value": document["value"],
        "created_at": datetime.fromisoformat(str(document["created_at"])),
        "updated_at": datetime.fromisoformat(str(document["updated_at"])),
    }

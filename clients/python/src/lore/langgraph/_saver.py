"""LangGraph's checkpointer, on lore's keyed documents.

    path                                  key                 holds
    checkpoints, thread, namespace        checkpoint id       the checkpoint and its metadata
    channels, thread, namespace           channel version     a channel's value, stored once for each version
    writes, thread, namespace, id         task index          one pending write

A checkpoint links to its channels and its writes, so one call reads all three.
"""

import base64
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    WRITES_IDX_MAP,
    BaseCheckpointSaver,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
    get_checkpoint_id,
    get_serializable_checkpoint_metadata,
    writes_sort_key,
)
from langgraph.checkpoint.serde.base import SerializerProtocol

from lore._client import AsyncLore, Lore
from lore._connection import Call, Steps
from lore.types import Address, Document, NewDocument, Scope

_CHECKPOINTS, _CHANNELS, _WRITES = "checkpoints", "channels", "writes"
# How many checkpoints a list reads at a time, each with its whole state.
_PAGE = 25
# Shorter strings, and other scalars, are kept in the checkpoint itself.
_LONGEST_INLINE = 256

_Tuples = list[CheckpointTuple]


def _thread(config: RunnableConfig) -> tuple[str, str]:
    return str(config["configurable"]["thread_id"]), config["configurable"].get("checkpoint_ns") or ""


def _config(thread: str, namespace: str, checkpoint: str) -> RunnableConfig:
    return {"configurable": {"thread_id": thread, "checkpoint_ns": namespace, "checkpoint_id": checkpoint}}


def _is_small(value: object) -> bool:
    return value is None or type(value) in (bool, int, float) or (type(value) is str and len(value) <= _LONGEST_INLINE)


class LoreSaver(BaseCheckpointSaver[str]):
    """A checkpointer in the memory that `lore` names. Each thread is the session of the same id.

    It has both the plain and the async methods, whichever client it is given. `scope` is that of every write.
    """

    def __init__(
        self, lore: Lore | AsyncLore, *, scope: Scope | None = None, serde: SerializerProtocol | None = None
    ) -> None:
        super().__init__(serde=serde)
        self._runner, self._scope = lore.runner, scope

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return self._runner.run(self._get_tuple(config))

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await self._runner.arun(self._get_tuple(config))

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        return self._runner.run(self._put(config, checkpoint, metadata, new_versions))

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        return await self._runner.arun(self._put(config, checkpoint, metadata, new_versions))

    def put_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        self._runner.run(self._put_writes(config, writes, task_id, task_path))

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        await self._runner.arun(self._put_writes(config, writes, task_id, task_path))

    def delete_thread(self, thread_id: str) -> None:
        self._runner.run(self._delete_thread(thread_id))

    async def adelete_thread(self, thread_id: str) -> None:
        await self._runner.arun(self._delete_thread(thread_id))

    def get_next_version(self, current: str | int | None, channel: None) -> str:
        """The random part keeps forks of a thread from giving different values the same version."""
        return f"{int(str(current or 0).partition('.')[0]) + 1:032}.{secrets.token_hex(8)}"

    def _write(self, **fields: Any) -> Call:
        """These writes are safe to repeat as they are, so lore need not keep a request_id for each."""
        return Call("POST", "/v1/documents", {"shelf": "checkpoints", "scope": self._scope, "request_id": "", **fields})

    def _document(self, path: Sequence[str], key: str, content: object, **value: Any) -> NewDocument:
        """The content goes in as bytes, which lore does not mask, so that a run resumes with exactly what it saved."""
        encoding, data = self.serde.dumps_typed(content)
        value["encoding"] = encoding
        return {"path": path, "key": key, "session": path[1], "value": value, "data": base64.b64encode(data).decode()}

    def _content(self, document: Document) -> Any:
        return self.serde.loads_typed((document["value"]["encoding"], base64.b64decode(document.get("data", ""))))

    def _put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> Steps[RunnableConfig]:
        thread, versions = _thread(config), checkpoint["channel_versions"]
        links: list[Address] = [{"path": [_WRITES, *thread, checkpoint["id"]]}]
        documents, inline, apart = [], {}, {}
        for channel, value in checkpoint["channel_values"].items():
            if _is_small(value) or channel not in versions:
                inline[channel] = value
                continue
            apart[channel] = key = f"{channel} {versions[channel]}"
            links.append({"path": [_CHANNELS, *thread], "key": key})
            if channel in new_versions:
                documents.append(self._document([_CHANNELS, *thread], key, value) | {"if_absent": True})
        metadata = get_serializable_checkpoint_metadata(config, metadata)
        content = [{**checkpoint, "channel_values": inline}, apart, metadata, get_checkpoint_id(config)]
        head = self._document([_CHECKPOINTS, *thread], checkpoint["id"], content, metadata=metadata)
        yield self._write(put=[*documents, head | {"links": links}])
        return _config(*thread, checkpoint["id"])

    def _put_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str
    ) -> Steps[None]:
        path = [_WRITES, *_thread(config), config["configurable"]["checkpoint_id"]]
        documents = []
        for position, (channel, value) in enumerate(writes):
            index = WRITES_IDX_MAP.get(channel, position)
            document = self._document(path, f"{task_id} {index}", [task_path, task_id, index, channel, value])
            documents.append(document | {"if_absent": channel not in WRITES_IDX_MAP})
        yield self._write(put=documents)

    def _delete_thread(self, thread_id: str) -> Steps[None]:
        yield self._write(delete=[{"path": [kind, str(thread_id)]} for kind in (_CHECKPOINTS, _CHANNELS, _WRITES)])

    def _get_tuple(self, config: RunnableConfig) -> Steps[CheckpointTuple | None]:
        checkpoint = get_checkpoint_id(config)
        which = {"keys": [checkpoint]} if checkpoint else {"descending": True}
        found = yield from self._read({"path": [_CHECKPOINTS, *_thread(config)], "limit": 1, **which})
        return found[0] if found else None

    def _read(self, selection: Mapping[str, Any]) -> Steps[_Tuples]:
        reply = yield Call("POST", "/v1/documents/read", {"shelf": "checkpoints", **selection})
        linked: dict[tuple[str, ...], dict[str, Document]] = defaultdict(dict)
        for document in reply["linked"]:
            linked[tuple(document["path"])][document["key"]] = document
        return [self._assemble(document, linked) for document in reply["documents"]]

    def _assemble(self, head: Document, linked: Mapping[tuple[str, ...], Mapping[str, Document]]) -> CheckpointTuple:
        _, thread, namespace = head["path"]
        checkpoint, apart, metadata, parent = self._content(head)
        channels = linked[_CHANNELS, thread, namespace]
        checkpoint["channel_values"] |= {
            channel: self._content(channels[key]) for channel, key in apart.items() if key in channels
        }
        writes = map(self._content, linked[_WRITES, thread, namespace, head["key"]].values())
        in_order = sorted(writes, key=lambda write: writes_sort_key(*write[:3]))
        return CheckpointTuple(
            config=_config(thread, namespace, head["key"]),
            checkpoint=checkpoint,
            metadata=metadata,
            parent_config=_config(thread, namespace, parent) if parent else None,
            pending_writes=[(task, channel, value) for _, task, _, channel, value in in_order],
        )

    def list(
        self,
        config: RunnableConfig | None,
        *,
        filter: dict[str, Any] | None = None,
        before: RunnableConfig | None = None,
        limit: int | None = None,
    ) -> Iterator[CheckpointTuple]:
        listing = _Listing(config, filter, before, limit)
        while listing.more:
            yield from listing.advance(self._runner.run(self._read(listing.selection)))

    async def alist(
        self,
        config: RunnableConfig | None,
        *,
        filter: dict[str, Any] | None = None,
        before: RunnableConfig | None = None,
        limit: int | None = None,
    ) -> AsyncIterator[CheckpointTuple]:
        listing = _Listing(config, filter, before, limit)
        while listing.more:
            for checkpoint in listing.advance(await self._runner.arun(self._read(listing.selection))):
                yield checkpoint


class _Listing:
    """Where a list of checkpoints has got to."""

    def __init__(
        self,
        config: RunnableConfig | None,
        metadata: dict[str, Any] | None,
        before: RunnableConfig | None,
        limit: int | None,
    ) -> None:
        named = config["configurable"] if config else {}
        path = [_CHECKPOINTS]
        if "thread_id" in named:
            path += [str(named[name]) for name in ("thread_id", "checkpoint_ns") if named.get(name) is not None]
        self._left = float("inf") if limit is None else limit
        self.more = self._left > 0
        self.selection: dict[str, Any] = {
            "path": path,
            "below": len(path) < 3,
            "descending": True,
            "before": before and get_checkpoint_id(before),
            "filter": {"metadata": metadata} if metadata else None,
            "limit": min(self._left, _PAGE),
        }
        self._only = named.get("checkpoint_id")
        if self._only:  # It is the first below the least key that sorts after it, if it is there at all.
            bounds = [self._only + "\x01", self.selection["before"]]
            self.selection |= {"before": min(bound for bound in bounds if bound), "limit": 1}

    def advance(self, page: _Tuples) -> _Tuples:
        """Moves past a page, and returns the part of it that was asked for."""
        self._left -= len(page)
        self.more = self._left > 0 and len(page) == self.selection["limit"] and not self._only
        if page:
            self.selection |= {"before": page[-1].checkpoint["id"], "limit": min(self._left, _PAGE)}
        return [found for found in page if self._only in (None, found.checkpoint["id"])]

import asyncio
import itertools
import random
import time
from typing import Any

import pytest
from langgraph.store.base import GetOp, Item, ListNamespacesOp, MatchCondition, Op, PutOp, SearchOp
from langgraph.store.memory import InMemoryStore

from lore import Lore
from lore.langgraph import LoreStore

# Labels that are prefixes of each other, or mean something in SQL patterns or paths.
LABELS = ["a", "ab", "A", "a b", "%", "_", "a/b", "é"]
VALUES: list[Any] = [None, "x", "", 2, 2.0, 2**63, 2**63 + 1, [3, "x"], {"deep": 4}, {"deep": 5, "more": "\x00"}]


class Random(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        labels = self.sample(LABELS, 3)
        self.namespaces = [path for depth in (1, 2, 3) for path in itertools.product(labels, repeat=depth)]
        self.namespaces = sorted(self.sample(self.namespaces, 10) + [(label,) for label in labels])

    def pattern(self) -> tuple[str, ...]:
        return tuple(self.choice([label, label, "*"]) for label in self.choice(self.namespaces))[: self.randint(1, 2)]

    def filter(self) -> dict[str, Any] | None:
        comparison = {self.choice(["$eq", "$ne", "$gt", "$gte", "$lt", "$lte"]): self.randint(0, 9)}
        value = self.choice(VALUES)
        return self.choice([None, {"n": comparison}, {"v": value}, {"v": {"$ne": value}, "n": comparison}, {"v": {}}])

    def op(self) -> Op:
        namespace, key = self.choice(self.namespaces), self.choice(["k", "K", "k/1", "ключ"])
        limit, offset = self.choice([0, 1, 3, 100]), self.choice([0, 0, 1, 4])
        ends = [MatchCondition("prefix", self.pattern()), MatchCondition("suffix", self.pattern())]
        ops: list[Op] = [
            PutOp(namespace, key, {"n": self.randint(0, 9), "v": self.choice(VALUES)}),
            PutOp(namespace, key, None),
            GetOp(namespace, key),
            SearchOp(namespace[: self.randint(0, 2)], self.filter(), limit, offset),
            ListNamespacesOp(tuple(self.sample(ends, self.randint(0, 2))), self.choice([None, 1, 2]), limit, offset),
        ]
        return self.choices(ops, weights=[4, 2, 2, 4, 2])[0]


def timeless(result: object) -> object:
    if isinstance(result, list):
        return [timeless(one) for one in result]
    return (type(result), result.namespace, result.key, result.value) if isinstance(result, Item) else result


def rebuilt(store: InMemoryStore) -> InMemoryStore:
    """InMemoryStore keeps every namespace that was ever touched, in that order. This copy has those in use, sorted."""
    fresh = InMemoryStore()
    for item in sorted(store.search((), limit=1000), key=lambda item: item.namespace):
        fresh.put(item.namespace, item.key, item.value)
    return fresh


@pytest.mark.parametrize("seed", range(6))
def test_gives_the_results_of_the_in_memory_store(lore: Lore, seed: int) -> None:
    draw, store, reference = Random(seed), LoreStore(lore, index=()), InMemoryStore()
    for _ in range(80):
        ops = [draw.op() for _ in range(draw.randint(1, 4))]
        expected = [None if isinstance(op, PutOp) else rebuilt(reference).batch([op])[0] for op in ops]
        reference.batch(ops)
        assert timeless(store.batch(ops)) == timeless(expected), ops


def test_searches_by_meaning(lore: Lore) -> None:
    store = LoreStore(lore, index=["text"])
    store.put(("notes",), "hidden", {"text": "Dinner was pasta.", "kind": "food"}, index=False)
    store.put(("notes",), "car", {"text": "The car needs new tyres.", "kind": "chore"})
    store.put(("notes",), "food", {"text": "She loves spicy noodles.", "kind": "food"})
    store.put(("notes",), "other", {"text": "Pay the rent.", "tags": ["money", "a puppy"]}, index=["tags[*]"])

    found = store.search(("notes",), query="what does she like to eat?")
    assert (found[0].key, found[-1].key, found[-1].score) == ("food", "hidden", None)
    assert store.search(("notes",), query="what does she like to eat?", offset=1, limit=2) == found[1:3]
    assert [item.key for item in store.search((), query="vehicle", filter={"kind": "food"})] == ["food", "hidden"]
    assert asyncio.run(store.asearch(("notes",), query="dog", limit=1))[0].key == "other"


def test_reads_more_than_a_page(lore: Lore) -> None:
    store = LoreStore(lore, index=())
    store.batch(PutOp(("many",), str(n), {"n": n}) for n in range(1100))
    assert [item.value["n"] for item in store.search(("many",), offset=5, limit=5000)] == list(range(5, 1100))


def test_items_expire_unless_they_are_read(lore: Lore) -> None:
    store = LoreStore(lore, index=(), ttl={"default_ttl": 60})
    store.put(("a",), "kept", {})
    store.put(("b",), "brief", {}, ttl=0.001)
    while store.get(("b",), "brief", refresh_ttl=False):
        time.sleep(0.02)
    assert store.list_namespaces() == [("a",)]

    def end() -> str | None:
        return lore.read_documents("store", path=["a"])["documents"][0]["expires_at"]

    first = end()
    store.search(("a",), refresh_ttl=False)
    assert end() == first
    store.get(("a",), "kept")
    assert end() != first


def test_a_users_namespaces_go_with_the_user(lore: Lore) -> None:
    store = LoreStore(lore, user_of=lambda namespace: namespace[1] if len(namespace) > 1 else None)
    store.batch([PutOp(("memories", user), "pet", {"name": "Rex"}) for user in ("ana", "ben")])
    lore.forget("user", user="ana")
    assert [len(store.search(("memories", user))) for user in ("ana", "ben")] == [0, 1]


def test_refuses_what_it_cannot_honour(lore: Lore) -> None:
    with pytest.raises(TypeError, match="list of fields"):
        LoreStore(lore, index={"dims": 3})  # type: ignore[arg-type]
    with pytest.raises(ValueError, match="empty"):
        LoreStore(lore).delete(("a",), "")

import asyncio
from collections.abc import Callable
from typing import Any

import pytest
from mem0 import AsyncMemoryClient, MemoryClient
from mem0.exceptions import MemoryError as Mem0Error
from mem0.exceptions import MemoryNotFoundError

from lore import Lore
from tests.server import LoreProcess

ANA = {"user_id": "ana"}


@pytest.fixture
def mem0(lore: Lore, server: LoreProcess) -> MemoryClient:
    return MemoryClient(api_key=lore.put_agent("app")["key"], host=server.url + "/mem0")


def keep(mem0: MemoryClient, text: str, **options: Any) -> str:
    return str(mem0.add(text, infer=False, **options)["results"][0]["id"])


def texts(reply: dict[str, Any]) -> list[str]:
    return [memory["memory"] for memory in reply["results"]]


def listed(mem0: MemoryClient, filters: dict[str, Any], **options: Any) -> list[str]:
    return sorted(texts(mem0.get_all(filters=filters, **options)))


def test_a_later_add_replaces_an_earlier_one(mem0: MemoryClient) -> None:
    chat = [{"role": "user", "content": "I live in Lisbon."}, {"role": "assistant", "content": "Noted!"}]
    mem0.add(chat, user_id="ana", run_id="r1", timestamp=1_700_000_000)
    (added,) = mem0.add("I moved to Porto.", filters=ANA, metadata={"via": "chat"})["results"]

    (found,) = mem0.search("Where does she live?", filters=ANA)["results"]
    assert (found["id"], found["user_id"], found["metadata"]) == (added["id"], "ana", {"via": "chat"})
    assert "Porto" in found["memory"]
    assert 0.1 <= found["score"] <= 1
    first, second = mem0.history(added["id"])
    assert (first["event"], first["run_id"], second["event"]) == ("ADD", "r1", "UPDATE")
    assert "Lisbon" in second["old_memory"]
    assert mem0.get(first["memory_id"])["created_at"] == "2023-11-14T22:13:20Z"
    assert texts(mem0.search("Where does she live?", filters={"user_id": "ben"})) == []

    mem0.delete(added["id"], delete_linked=True)
    with pytest.raises(MemoryNotFoundError):
        mem0.get(first["memory_id"])


def test_an_update_keeps_the_id_and_a_delete_leaves_no_words(mem0: MemoryClient, server: LoreProcess) -> None:
    memory = keep(mem0, "Plays the theremin", user_id="ana", agent_id="coach", metadata={"tag": "zanzibar"})
    assert mem0.update(memory, text="Plays the ocarina")["id"] == memory
    mem0.update(memory, text="Plays the sackbut")
    now = mem0.get(memory)
    assert (now["memory"], now["agent_id"], now["metadata"]) == ("Plays the sackbut", "coach", {"tag": "zanzibar"})
    assert mem0.update(memory, metadata={"level": 2})["metadata"] == {"level": 2}
    assert [found["id"] for found in mem0.get_all(filters=ANA)["results"]] == [memory]
    assert [event["new_memory"].split()[-1] for event in mem0.history(memory)] == ["theremin", "ocarina", "sackbut"]

    mem0.delete(memory)
    with pytest.raises(MemoryNotFoundError):
        mem0.get(memory)
    assert not any(map(server.holds, ["theremin", "ocarina", "sackbut", "zanzibar"]))


def test_takes_more_messages_than_one_write_of_turns(mem0: MemoryClient) -> None:
    home = {"role": "user", "content": "I live in Lisbon."}
    chat = [home, *[{"role": "system", "content": "Be brief."}] * 1000, home]
    (memory,) = texts(mem0.add(chat, user_id="ana"))
    assert "Lisbon" in memory


def test_filters(mem0: MemoryClient) -> None:
    tea = keep(mem0, "tea", user_id="ana", agent_id="chef", metadata={"n": 1, "tags": ["hot"]}, timestamp=1_600_000_000)
    keep(mem0, "jazz", user_id="ana", run_id="r1", metadata={"n": 5})
    keep(mem0, "rowing", user_id="ben", agent_id="chef", app_id="gym")
    keep(mem0, "knives", agent_id="chef")
    cases: list[tuple[dict[str, Any], str]] = [
        (ANA, "jazz tea"),
        ({"user_id": "*"}, "jazz rowing tea"),
        ({"user_id": {"in": ["ben", "cy"]}}, "rowing"),
        ({"user_id": {"ne": "ana"}}, "knives rowing"),
        ({"agent_id": "chef"}, "knives rowing tea"),
        ({"AND": [ANA, {"agent_id": "chef"}]}, "tea"),
        ({"OR": [{"run_id": "r1"}, {"app_id": "gym"}]}, "jazz rowing"),
        ({"AND": [ANA, {"NOT": [{"run_id": "*"}]}]}, "tea"),
        ({"metadata": {"n": {"gt": 1}}}, "jazz"),
        ({"metadata": {"tags": {"contains": "hot"}}}, "tea"),
        ({"created_at": {"lte": "2020-09-13"}}, "tea"),
        ({"created_at": {"gt": "2020-09-13T12:26:40"}, **ANA}, "jazz"),
        ({"keywords": {"icontains": "ROW"}}, "rowing"),
        ({"memory_ids": [tea]}, "tea"),
    ]
    for filters, expected in cases:
        assert listed(mem0, filters) == expected.split(), filters
        assert sorted(texts(mem0.search("tea jazz rowing knives", filters=filters, threshold=0))) == expected.split()
    assert listed(mem0, ANA, start_date="2021-01-01") == ["jazz"]
    assert texts(mem0.search("tea jazz tea", filters=ANA, metadata={"n": 5}, top_k=1, threshold=0)) == ["jazz"]
    first, second = (mem0.get_all(filters=ANA, page=page, page_size=1) for page in (1, 2))
    assert (first["count"], texts(first), texts(second), second["next"]) == (2, ["jazz"], ["tea"], None)
    assert "page=2" in first["next"]


def test_expired_memories_are_shown_only_on_request(mem0: MemoryClient) -> None:
    memory = keep(mem0, "trial", user_id="ana", expiration_date="2020-01-01")
    assert (listed(mem0, ANA), listed(mem0, ANA, show_expired=True)) == ([], ["trial"])
    mem0.update(memory, expiration_date=None)
    assert listed(mem0, ANA) == ["trial"]


def test_batches_are_checked_whole(mem0: MemoryClient) -> None:
    one, two = keep(mem0, "chess", user_id="ana"), keep(mem0, "golf", user_id="ben")
    with pytest.raises(MemoryNotFoundError):
        mem0.batch_delete([{"memory_id": one}, {"memory_id": "absent"}])
    mem0.batch_update([{"memory_id": one, "text": "go"}, {"memory_id": two, "text": "polo"}])
    assert listed(mem0, {"user_id": "*"}) == ["go", "polo"]
    mem0.batch_delete([{"memory_id": one}, {"memory_id": two}])
    assert listed(mem0, {"user_id": "*"}) == []


def test_deletes_by_entity_and_spares_the_rest(mem0: MemoryClient, lore: Lore) -> None:
    lore.state([{"text": "The office is in Oslo."}])
    mem0.add("I have a dog named Rex. Anyway, bye!", user_id="ana", run_id="r1")
    for run in ("r1", "r2"):
        mem0.add("I work at Acme.", user_id="ana", run_id=run)
    keep(mem0, "knives", agent_id="chef")
    keep(mem0, "golf", user_id="ben")

    def entities() -> list[str]:
        return [f"{entity['type']} {entity['name']}" for entity in mem0.users()["results"]]

    assert entities() == ["agent chef", "run r1", "run r2", "user ana", "user ben"]
    mem0.delete_all(run_id="r1")
    (left,) = mem0.get_all(filters=ANA)["results"]
    assert ("Acme" in left["memory"], left["run_id"]) == (True, "r2")
    mem0.delete_all(filters=ANA)
    assert lore.list_turns(user="ana")["turns"] == []
    mem0.delete_users(agent_id="chef")
    assert entities() == ["user ben"]
    mem0.reset()
    assert entities() == []
    assert len(lore.list_facts()["facts"]) == 1


def test_keys_keep_their_limits(mem0: MemoryClient, lore: Lore, server: LoreProcess) -> None:
    host = server.url + "/mem0"
    private = MemoryClient(api_key=lore.put_agent("doctor", teams=["clinic"])["key"], host=host)
    bound = MemoryClient(api_key=lore.put_agent("phone", user="ben")["key"], host=host)
    hidden, public = keep(private, "asthma", user_id="ana"), keep(mem0, "chess", user_id="ana")
    assert listed(mem0, ANA) == ["chess"]
    for client, memory in ((mem0, hidden), (bound, public)):
        with pytest.raises(MemoryNotFoundError):
            client.get(memory)
    with pytest.raises(Mem0Error, match="curator"):
        private.delete(public)
    with pytest.raises(Mem0Error, match="acts for user"):
        bound.get_all(filters=ANA)
    with pytest.raises(ValueError, match="key is not known"):
        MemoryClient(api_key="wrong", host=host)


def test_the_async_client_reads_facts_that_came_by_other_doors(mem0: MemoryClient, lore: Lore) -> None:
    lore.state([{"text": "Ana keeps bees."}], user="ana")
    client = AsyncMemoryClient(api_key=mem0.api_key, host=mem0.host)
    search = client.search("bees", filters=ANA, rerank=True, keyword_search=True)
    assert texts(asyncio.run(search)) == ["Ana keeps bees."]


def test_refuses_by_name(mem0: MemoryClient) -> None:
    image = [{"role": "user", "content": {"type": "image_url"}}]
    calls: dict[str, Callable[[], object]] = {
        "custom_instructions": lambda: mem0.add("Hi", user_id="ana", custom_instructions="be brief"),
        "images": lambda: mem0.add(image, user_id="ana"),
        "user_id": lambda: mem0.add("Hi"),
        "categories": lambda: mem0.search("Hi", filters={"categories": ["food"]}),
        "regex": lambda: mem0.get_all(filters={"user_id": {"regex": "a.*"}}),
        "latest_only": lambda: mem0.get_all(filters=ANA, latest_only=False),
        "rerank=false": lambda: mem0.search("Hi", filters=ANA, rerank=False),
        "keyword_search=false": lambda: mem0.search("Hi", filters=ANA, keyword_search=False),
        "given 2 times": lambda: mem0.delete_all(user_id=["ana", "ben"]),
        "filters must be": lambda: mem0.get_all(),
        "is required": lambda: mem0.delete_all(),
        "metadata": lambda: mem0.delete_all(user_id="ana", metadata="x"),
        "keywords": lambda: mem0.delete_all(filters={**ANA, "keywords": "x"}),
        "feedback": lambda: mem0.feedback("id", "POSITIVE"),
        "webhooks": lambda: mem0.get_webhooks("project"),
        "exports": lambda: mem0.create_memory_export("{}"),
        "summaries": lambda: mem0.get_summary(),
        "projects": lambda: mem0.project.get(),
    }
    for name, call in calls.items():
        with pytest.raises(Mem0Error, match=name):
            call()

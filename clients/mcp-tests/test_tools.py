"""The tools, each over standard input and output, and over HTTP with the current and the older handshake."""

import json
import uuid
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import partial

import pytest
from mcp import Client

from lore_process import Folder, call, refusal

pytestmark = pytest.mark.anyio

Connect = Callable[..., AbstractAsyncContextManager[Client]]


@pytest.fixture
def space() -> str:
    return uuid.uuid4().hex


@pytest.fixture(params=["stdio", "auto", "legacy"])
def connect(request: pytest.FixtureRequest, lore: Folder, space: str) -> Connect:
    if request.param == "stdio":
        return partial(lore.stdio, space=space)
    return partial(lore.http, mode=request.param, space=space)


async def test_the_tools_say_what_they_may_do(connect: Connect) -> None:
    async with connect() as client:
        hints = {tool.name: tool.annotations for tool in (await client.list_tools()).tools if tool.annotations}
    assert set(hints) == {"remember", "recall", "context", "forget", "sync"}
    assert {name for name, hint in hints.items() if hint.read_only_hint} == {"recall", "context"}
    assert {name for name, hint in hints.items() if hint.destructive_hint} == {"forget"}


async def test_a_fact_is_remembered_replaced_and_forgotten(connect: Connect) -> None:
    async with connect() as client:
        key = {"subject": "checkout", "attribute": "owner"}
        old = await call(client, "remember", text="Ana owns checkout.", value="Ana", at="2026-01-10", **key)
        new = await call(client, "remember", text="Ben owns checkout.", value="Ben", **key)
        assert new["replaced"] == [old["fact"]["id"]]

        async def owners(**when: str) -> list[str]:
            return [hit["text"] for hit in (await call(client, "recall", query="Who owns checkout?", **when))["hits"]]

        assert await owners() == ["Ben owns checkout."]
        assert await owners(as_of="2026-02-01") == ["Ana owns checkout."]
        assert "Ben owns checkout." in (await call(client, "context", query="Who owns checkout?"))["context"]
        assert (await call(client, "forget", facts=[new["fact"]["id"]]))["facts"] == 1
        assert await owners() == []


async def test_the_model_judges_what_is_similar(connect: Connect) -> None:
    async with connect() as client:
        old = await call(client, "remember", text="Deploys are frozen for the audit.")
        text = "Deploys may go ahead, now that the audit is over."
        similar = (await call(client, "remember", text=text))["similar"]
        assert [fact["id"] for fact in similar] == [old["fact"]["id"]]
        await call(client, "remember", text=text, replaces=[similar[0]["id"]])
        assert [hit["text"] for hit in (await call(client, "recall", query="deploys audit"))["hits"]] == [text]


async def test_sync_corrects_what_a_teammate_changed(connect: Connect) -> None:
    key = {"subject": "launch", "attribute": "day"}
    async with connect(agent="planner") as planner, connect(agent="lead") as lead:
        await call(lead, "remember", text="The launch is on Monday.", value="Monday", **key)
        await call(planner, "recall", query="When is the launch?")
        await call(lead, "remember", text="The launch is on Friday.", value="Friday", **key)
        [correction] = (await call(planner, "sync", summary="Planning the launch."))["corrections"]
        assert (correction["was"], correction["now"]["text"]) == (
            "The launch is on Monday.",
            "The launch is on Friday.",
        )

        await call(lead, "sync", beliefs=[{"subject": "venue", "attribute": "city", "value": "Lund"}])
        reply = await call(planner, "sync", beliefs=[{"subject": "venue", "attribute": "city", "value": "Oslo"}])
        assert {each["value"] for each in reply["disputes"][0]["values"]} == {"Lund", "Oslo"}


async def test_the_admin_key_acts_as_a_writer(connect: Connect, lore: Folder, space: str) -> None:
    lore.command("remember", "--space", space, "--kind", "fact", "--audience", "team:hr", "Salaries rise in May.")
    rule = json.loads(lore.command("remember", "--space", space, "--kind", "rule", "--json", "Never quote salaries."))
    async with connect() as client:
        assert [hit["kind"] for hit in (await call(client, "recall", query="salaries"))["hits"]] == ["rule"]
        await refusal(client, "forget", facts=[rule["facts"][0]["id"]])
        fact = (await call(client, "remember", text="Payday is the 25th."))["fact"]
    assert json.loads(lore.command("facts", "--space", space, "--json", fact["id"]))["author"] == "mcp"


async def test_a_key_keeps_its_role(connect: Connect, lore: Folder, space: str) -> None:
    async with connect(key=lore.command("agents", "add", "viewer", "--role", "reader", "--space", space)) as client:
        assert (await call(client, "recall", query="anything"))["hits"] == []
        assert "writer" in await refusal(client, "remember", text="I was here.")


async def test_a_connection_for_one_user_reaches_no_other(connect: Connect) -> None:
    async with connect() as anyone, connect(user="ana") as ana:
        await call(anyone, "remember", text="Ben's locker is 12.", user="ben")
        await call(ana, "remember", text="Ana's locker is 7.")
        assert [hit["text"] for hit in (await call(ana, "recall", query="locker"))["hits"]] == ["Ana's locker is 7."]
        assert (await call(anyone, "recall", query="locker"))["hits"] == []
        assert "ana" in await refusal(ana, "recall", query="locker", user="ben")


async def test_bad_arguments_are_named(connect: Connect) -> None:
    async with connect() as client:
        assert "audiance" in await refusal(client, "remember", text="A secret.", audiance=["team:hr"])
        assert "subject" in await refusal(client, "remember", text="Blue.", attribute="colour")
        assert "as_of" in await refusal(client, "recall", query="anything", as_of="last week")


async def test_replies_are_bounded(lore: Folder, space: str) -> None:
    async with lore.http(space=space) as client:
        for number in range(22):
            await call(
                client,
                "remember",
                text=f"Crate {number} holds " + "pears and " * 200,
                subject=f"crate {number}",
                attribute="load",
            )
        hits = (await call(client, "recall", query="crate of pears", limit=1000))["hits"]
    assert len(hits) == 20
    assert all(len(hit["text"]) < 1600 and hit["text"].endswith("more bytes]") for hit in hits)

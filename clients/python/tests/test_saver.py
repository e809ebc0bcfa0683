import asyncio
import operator
import uuid
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated, Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.conformance import checkpointer_test, validate
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, interrupt

from lore import Lore
from lore.langgraph import LoreSaver
from tests.server import LoreProcess

THREAD: RunnableConfig = {"configurable": {"thread_id": "trip"}}


class State(TypedDict):
    log: Annotated[list[str], operator.add]


def approval(saver: BaseCheckpointSaver[Any], ran: list[str]) -> CompiledStateGraph[State]:
    """Plans, waits inside a subgraph for an answer, and books."""

    def step(name: str) -> State:
        ran.append(name)
        return {"log": [name]}

    inner = StateGraph(State).add_node("ask", lambda state: step(interrupt("go ahead?"))).add_edge(START, "ask")
    outer = StateGraph(State).add_node("plan", lambda state: step("plan")).add_node("approve", inner.compile())
    outer.add_node("book", lambda state: step("book"))
    return outer.add_edge(START, "plan").add_edge("plan", "approve").add_edge("approve", "book").compile(saver)


def test_passes_the_required_conformance_tests(lore: Lore) -> None:
    async def saver() -> AsyncIterator[LoreSaver]:
        yield LoreSaver(lore.using(user=uuid.uuid4().hex))

    report = asyncio.run(validate(checkpointer_test(name="lore")(saver)))
    assert [failure for result in report.results.values() for failure in result.failures] == []
    assert report.passed_all_base()
    assert sum(result.tests_passed for result in report.results.values()) == 58


def test_a_graph_resumes_after_lore_is_killed(tmp_path: Path) -> None:
    ran: list[str] = []
    with LoreProcess(tmp_path) as server:
        graph = approval(LoreSaver(Lore(server.url, server.key)), ran)
        assert "__interrupt__" in graph.invoke({"log": []}, THREAD)
        server.kill()
        server.start()
        assert graph.invoke(Command(resume="yes"), THREAD)["log"][-2:] == ["yes", "book"]
    assert ran == ["plan", "yes", "book"]


def test_history_and_forks_match_the_in_memory_saver(lore: Lore) -> None:
    def story(saver: BaseCheckpointSaver[Any]) -> list[object]:
        graph = approval(saver, [])
        for n in range(6):  # More checkpoints than one page holds.
            graph.invoke({"log": []}, THREAD)
            graph.invoke(Command(resume=f"answer {n}"), THREAD)
        early = list(graph.get_state_history(THREAD))[-3].config
        graph.invoke(None, graph.update_state(early, {"log": ["fork"]}))
        history = [(state.values, state.next) for state in graph.get_state_history(THREAD)]
        inputs = graph.get_state_history(THREAD, filter={"source": "input"}, limit=2)
        return [history, [state.values for state in inputs], [one.metadata["step"] for one in saver.list(early)]]

    assert story(LoreSaver(lore)) == story(InMemorySaver())


def test_a_credential_comes_back_as_it_was_saved(lore: Lore) -> None:
    token = "ghp_" + "x9Kq2Lm7Zp4Rw8Tv3BnY6cD1fG5hJ0sAeU2i"
    graph = approval(LoreSaver(lore), [])
    graph.invoke({"log": [token]}, THREAD | {"metadata": {"token": token}})
    saved = graph.get_state(THREAD)
    assert (saved.values["log"][0], dict(saved.metadata or {})["token"]) == (token, token)
    assert token not in str([one["value"] for one in lore.read_documents("checkpoints", below=True)["documents"]])


def test_forgetting_the_session_erases_the_thread(lore: Lore, server: LoreProcess) -> None:
    ana, words = lore.using(user="ana"), "a canoe trip down the Zambezi"
    graph, other = approval(LoreSaver(ana), []), RunnableConfig(configurable={"thread_id": "trip 2"})
    graph.invoke({"log": [words]}, THREAD)
    graph.invoke({"log": ["a walk"]}, other)
    assert server.holds(words)
    assert LoreSaver(lore.using(user="ben")).get_tuple(THREAD) is None

    ana.forget("session", session="trip")
    assert graph.get_state(THREAD).values == {}
    assert graph.get_state(other).values["log"] == ["a walk", "plan"]
    assert not server.holds(words)


def test_a_thread_survives_losing_a_fact_and_moving_to_another_space(lore: Lore, server: LoreProcess) -> None:
    words = "I am allergic to tamarind."
    approval(LoreSaver(lore), []).invoke({"log": [f"Hello. {words}"]}, THREAD)
    lore.forget("facts", facts=[lore.state([{"text": words}])["facts"][0]["id"]])
    assert not server.holds("tamarind")

    copy = lore.using(space=uuid.uuid4().hex)
    copy.import_(list(lore.export()))
    log = approval(LoreSaver(copy), []).invoke(Command(resume="yes"), THREAD)["log"]
    assert (log[0].split(), log[-1]) == (["Hello.", "[…]", "."], "book")

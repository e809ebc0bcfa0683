"""Times one graph on lore's checkpointer and on LangGraph's Postgres saver: ./check python benchmark.py POSTGRES_URL

It makes a database of its own on that server, and drops it afterwards.
"""

import contextlib
import operator
import statistics
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, TypedDict
from urllib.parse import urlsplit

import psycopg
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.graph import START, StateGraph

from lore import Lore
from lore.langgraph import LoreSaver
from tests.server import LoreProcess

NODES, TURNS, ROUNDS = 5, 4, 25
BASELINE = "LangGraph's Postgres saver"


class State(TypedDict):
    messages: Annotated[list[str], operator.add]


def converse(saver: BaseCheckpointSaver[Any]) -> float:
    """Returns the milliseconds per turn of a new thread, in which each node adds a message of 400 bytes."""
    nodes = [(f"node{n}", lambda state: {"messages": ["word " * 80]}) for n in range(NODES)]
    graph = StateGraph(State).add_sequence(nodes).add_edge(START, "node0").compile(saver)
    thread, start = uuid.uuid4().hex, time.perf_counter()
    for _ in range(TURNS):
        state = graph.invoke({"messages": ["hello"]}, {"configurable": {"thread_id": thread}})
    assert len(state["messages"]) == TURNS * (NODES + 1)
    return (time.perf_counter() - start) * 1000 / TURNS


@contextlib.contextmanager
def new_database(url: str) -> Iterator[str]:
    name = "lore_benchmark_" + uuid.uuid4().hex
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}".encode())
        try:
            yield urlsplit(url)._replace(path=name).geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)".encode())


def main(url: str) -> None:
    with contextlib.ExitStack() as stack:
        database = stack.enter_context(new_database(url))
        postgres = stack.enter_context(PostgresSaver.from_conn_string(database))
        postgres.setup()
        savers: dict[str, BaseCheckpointSaver[Any]] = {BASELINE: postgres}
        for name, flags in {"lore, embedded": [], "lore on Postgres": ["--postgres", database]}.items():
            server = stack.enter_context(LoreProcess(Path(stack.enter_context(tempfile.TemporaryDirectory())), *flags))
            savers[name] = LoreSaver(Lore(server.url, server.key))
        # They take turns, so that a change in the machine's load falls on all alike.
        rounds = [{name: converse(saver) for name, saver in savers.items()} for _ in range(ROUNDS)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in savers}
    for name, median in medians.items():
        print(f"{name:28}{median:6.1f} ms a turn {median / medians[BASELINE]:6.2f}x")


if __name__ == "__main__":
    main(sys.argv[1])

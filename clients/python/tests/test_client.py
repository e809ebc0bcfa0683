import asyncio
import datetime
import socket
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import httpx
import pytest

from generate import generate
from lore import (
    AsyncLore,
    ConflictError,
    ForbiddenError,
    InvalidError,
    Lore,
    NotFoundError,
    UnauthenticatedError,
    UnavailableError,
    apages,
    pages,
)
from tests.server import LoreProcess


def test_the_generated_code_covers_this_servers_api(server: LoreProcess) -> None:
    stale = [file.name for file, text in generate(server.url).items() if file.read_text() != text]
    assert not stale, "run ./check python generate.py"


def test_writes_and_reads_back(lore: Lore) -> None:
    ana = lore.using(user="ana")
    ana.remember("s1", [{"role": "user", "text": "I live in Lisbon.", "at": datetime.date(2024, 1, 5)}], wait="facts")
    ana.remember("s2", [{"role": "user", "text": "I moved to Porto."}], wait="facts")

    reply = ana.recall("Where does Ana live?", kinds=["fact"])
    assert "Porto" in reply["hits"][0]["text"]
    assert ana.get_receipt(reply["receipt"])["shown"][0]["id"] == reply["hits"][0]["id"]
    then = datetime.datetime(2024, 6, 1, tzinfo=datetime.timezone(datetime.timedelta(hours=2)))
    assert [fact["value"] for fact in ana.list_facts(as_of=then)["facts"]] == ["Lisbon"]
    assert "Porto" in ana.context(500, query="Where does Ana live?")["fresh"]
    assert lore.recall("Where does Ana live?")["hits"] == []
    assert lore.recall("Where does Ana live?", user="ana")["hits"] != []


def test_the_async_client_outlives_an_event_loop(lore: Lore, server: LoreProcess) -> None:
    client = AsyncLore(server.url, server.key, space=lore.whoami()["space"])

    async def write() -> None:
        await asyncio.gather(*(client.remember("s", [{"role": "tool", "text": f"line {n}"}]) for n in range(7)))

    async def read() -> tuple[list[int], int]:
        async with client:
            sizes = [len(page["turns"]) async for page in apages(client.list_turns, limit=3)]
            return sizes, len([record async for record in client.export() if "turn" in record])

    asyncio.run(write())
    assert asyncio.run(read()) == ([3, 3, 1], 7)
    assert [len(page["turns"]) for page in pages(lore.list_turns, limit=4)] == [4, 3]


def test_an_export_imports(lore: Lore) -> None:
    text = "One line\u2028and\x85another."
    lore.remember("s", [{"role": "tool", "text": text}])
    copy = lore.using(space=lore.whoami()["space"] + "-copy")
    copy.import_(list(lore.export()))
    assert [turn["text"] for turn in copy.list_turns()["turns"]] == [text]


@pytest.mark.parametrize("name", ["a/b?c#d", "..", "ü %2F"])
def test_any_id_fits_in_a_path(lore: Lore, name: str) -> None:
    lore.put_agent(name)
    lore.revoke_agent(name)
    assert lore.list_agents()["agents"] == []


def test_errors_have_a_type_and_a_cause(lore: Lore, server: LoreProcess) -> None:
    with pytest.raises(InvalidError, match="limit"):
        lore.recall("anything", limit=-1)
    with pytest.raises(NotFoundError, match="nothing"):
        lore.get_fact("nothing")
    with pytest.raises(UnauthenticatedError):
        Lore(server.url, "wrong").whoami()
    with pytest.raises(ForbiddenError, match="writer"):
        Lore(server.url, lore.put_agent("r", role="reader")["key"]).state([{"text": "No."}])
    lore.state([{"text": "The sky is blue."}], request_id="once")
    with pytest.raises(ConflictError):
        lore.state([{"text": "The sky is green."}], request_id="once")


def test_a_key_may_keep_the_line_end_of_its_file(server: LoreProcess) -> None:
    assert Lore(server.url, server.key + "\n").whoami()["role"] == "admin"


def test_finds_the_local_server_and_keeps_its_key_from_others(
    server: LoreProcess, monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    monkeypatch.setenv("LORE_DIR", str(server.folder))
    assert Lore().whoami()["role"] == "admin"
    with pytest.raises(UnauthenticatedError, match="needs a key"):
        Lore(server.url + "/elsewhere")
    with pytest.raises(UnauthenticatedError, match="empty"):
        Lore(key="")
    monkeypatch.setenv("LORE_DIR", str(tmp_path))
    with pytest.raises(UnavailableError, match="lore serve"):
        Lore()


def test_the_key_does_not_follow_a_killed_server(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    monkeypatch.setenv("LORE_DIR", str(tmp_path))
    with LoreProcess(tmp_path):
        earlier = Lore(retries=0)
        assert earlier.whoami()["role"] == "admin"
    assert (tmp_path / "server.json").exists()
    with pytest.raises(UnavailableError, match="has left"):
        earlier.whoami()
    with pytest.raises(UnavailableError, match="lore serve"):
        Lore()


@pytest.fixture
def lossy_url(server: LoreProcess) -> Iterator[str]:
    """A relay that passes every call on, but drops the first reply and turns the second into a 503."""
    outcomes = [None, 503]

    class Relay(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            key = {"Authorization": self.headers["Authorization"]}
            reply = httpx.post(server.url + self.path, content=body, headers=key, trust_env=False)
            if status := outcomes.pop(0) if outcomes else reply.status_code:
                self.send_response(status)
                self.end_headers()
                self.wfile.write(reply.content)

    with HTTPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{relay.server_port}"
        relay.shutdown()
    assert not outcomes


@pytest.mark.parametrize("client", [Lore, AsyncLore])
def test_a_retried_write_takes_effect_once(
    lore: Lore, server: LoreProcess, lossy_url: str, client: type[Lore | AsyncLore]
) -> None:
    reply = client(lossy_url, server.key, space=lore.whoami()["space"]).remember("s", [{"role": "user", "text": "Hi."}])
    assert (asyncio.run(reply) if asyncio.iscoroutine(reply) else reply)["stored"] == 1
    assert len(lore.list_turns()["turns"]) == 1


def test_gives_up_on_a_server_that_is_down() -> None:
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(UnavailableError, match="cannot reach"):
            Lore(f"http://127.0.0.1:{unheard.getsockname()[1]}", "key", retries=1).whoami()

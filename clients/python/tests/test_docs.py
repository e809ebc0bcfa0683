import re
from pathlib import Path

import pytest

from lore import Lore
from tests.server import LoreProcess

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize("page", ["python.md", "langgraph.md", "mem0.md"])
def test_the_examples_run(page: str, lore: Lore, server: LoreProcess, monkeypatch: pytest.MonkeyPatch) -> None:
    """The examples check their own results."""
    monkeypatch.setenv("LORE_URL", server.url)
    monkeypatch.setenv("LORE_KEY", lore.put_agent("example")["key"])
    program = "".join(re.findall(r"^```python\n(.*?)^```", (DOCS / page).read_text(), re.DOTALL | re.MULTILINE))
    assert "assert" in program
    exec(compile(program, page, "exec"), {"__name__": "__main__"})

"""A LangGraph store and checkpointer that keep their data in lore. They need the extra `lore-client[langgraph]`."""

from lore.langgraph._saver import LoreSaver
from lore.langgraph._store import LoreStore

__all__ = ["LoreSaver", "LoreStore"]

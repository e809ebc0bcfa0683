"""The client of lore: shared memory for teams of AI agents."""

from lore._client import AsyncLore, Lore, apages, pages
from lore._errors import (
    ConflictError,
    ForbiddenError,
    InvalidError,
    LoreError,
    NotFoundError,
    TooLargeError,
    UnauthenticatedError,
    UnavailableError,
)

__all__ = [
    "AsyncLore",
    "ConflictError",
    "ForbiddenError",
    "InvalidError",
    "Lore",
    "LoreError",
    "NotFoundError",
    "TooLargeError",
    "UnauthenticatedError",
    "UnavailableError",
    "apages",
    "pages",
]

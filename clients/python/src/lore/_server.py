"""Finds the server to call, as lore's command line does."""

import contextlib
import json
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lore._errors import UnauthenticatedError, UnavailableError


@dataclass(frozen=True)
class Server:
    url: str
    key: str = field(repr=False)
    tls: dict[str, Any]
    folder: Path | None = None
    """The data folder that announced it, if it is the local server."""

    def has_left(self) -> bool:
        """Another program may have the port of a local server that has stopped, and must not be sent its key."""
        return self.folder is not None and _announcement(self.folder).get("url") != self.url


def _try_lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)


def _announcement(folder: Path) -> dict[str, Any]:
    """It is empty unless its server runs, which that shows by holding a lock."""
    with contextlib.suppress(FileNotFoundError), (folder / "server.lock").open("rb") as alive:
        try:
            _try_lock(alive.fileno())
        except (BlockingIOError, PermissionError):
            return dict(json.loads((folder / "server.json").read_text()))
    return {}


def _data_folder() -> Path:
    if folder := os.environ.get("LORE_DIR"):
        return Path(folder)
    if (data := Path(os.environ.get("XDG_DATA_HOME", ""))).is_absolute():
        return data / "lore"
    if sys.platform == "win32" and (local := os.environ.get("LOCALAPPDATA")):
        return Path(local, "lore")
    return Path.home() / ("Library/Application Support" if sys.platform == "darwin" else ".local/share") / "lore"


def find_server(url: str | None, key: str | None, ca_cert: str | None) -> Server:
    """Fills in what was not given. The local admin key goes to the local server and to no other."""
    if key == "":  # An unset secret must not fall back to the admin's key.
        raise UnauthenticatedError("the key is empty")
    url, key = (url or os.environ.get("LORE_URL", "")).rstrip("/"), key or os.environ.get("LORE_KEY")
    if url and key:
        return Server(url, key, {"ca_certs": ca_cert or os.environ.get("LORE_CA_CERT")})
    folder = _data_folder().absolute()
    local = _announcement(folder)
    if url and url.replace("://localhost:", "://127.0.0.1:") != local.get("url"):
        raise UnauthenticatedError(f"{url} is not the server that runs on {folder}, so it needs a key or LORE_KEY")
    if not local:
        raise UnavailableError(f"no lore server runs on {folder}: start one with lore serve, or give a url and a key")
    key = key or os.environ.get("LORE_ADMIN_KEY") or (folder / "admin.key").read_text().strip()
    # Only its own certificate is trusted, and that is seldom made out to the loopback address.
    return Server(local["url"], key, {"ca_certs": local.get("cert"), "assert_hostname": False}, folder)

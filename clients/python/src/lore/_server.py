"""Finds the server to call, as lore's command line does."""

import json
import os
import ssl
import sys
from dataclasses import dataclass, field
from pathlib import Path

from lore._errors import UnauthenticatedError, UnavailableError


@dataclass(frozen=True)
class Server:
    url: str
    key: str = field(repr=False)
    trust: ssl.SSLContext | None = None
    local: bool = False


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
        ca_cert = ca_cert or os.environ.get("LORE_CA_CERT")
        return Server(url, key, ssl.create_default_context(cafile=ca_cert) if ca_cert else None)
    folder = _data_folder()
    announcement = folder / "server.json"
    local = json.loads(announcement.read_text()) if announcement.exists() else {}
    if url and url.replace("://localhost:", "://127.0.0.1:") != local.get("url"):
        raise UnauthenticatedError(f"{url} is not the server that runs on {folder}, so it needs a key or LORE_KEY")
    if not local:
        raise UnavailableError(f"no lore server runs on {folder}: start one with lore serve, or give a url and a key")
    trust = None
    if "cert" in local:  # Only this one certificate is trusted, and it is seldom made out to the loopback address.
        trust = ssl.create_default_context(cafile=local["cert"])
        trust.check_hostname = False
        trust.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    key = key or os.environ.get("LORE_ADMIN_KEY") or (folder / "admin.key").read_text().strip()
    return Server(local["url"], key, trust, local=True)

"""The secret behind surrogates, date shifts and pseudonyms."""

import hmac
import json
import os
import secrets
from pathlib import Path
from typing import Self

from fewshot.errors import FewshotError
from fewshot.locks import locked
from fewshot.storage import write_text

_BYTES = 32


class Key:
    """Whoever holds it can undo the date shifts, and check a guess at a name."""

    def __init__(self, secret: bytes | None = None) -> None:
        self._secret = secret or secrets.token_bytes(_BYTES)

    @classmethod
    def from_file(cls, path: Path) -> Self:
        """The key in the file, which is made if there is none. Shards that start together get the same one."""
        if not path.exists():
            with locked(path.with_name(f".{path.name}.lock")):
                if not path.exists():
                    write_text(path, secrets.token_hex(_BYTES) + "\n")
        try:
            secret = bytes.fromhex(path.read_text("ascii"))
        except (OSError, ValueError):
            secret = b""
        if len(secret) != _BYTES:
            raise FewshotError(f"{path} is no key; restore it, or name a file that does not exist yet to make one.")
        if os.name == "posix" and path.stat().st_mode & 0o077:
            raise FewshotError(f"Others can open the key {path}; make it yours alone, with chmod 600.")
        return cls(secret)

    def derive(self, *about: object) -> str:
        """Hexadecimal digits that follow from the key and the arguments alone, by HMAC-SHA-256."""
        return hmac.new(self._secret, json.dumps(about).encode(), "sha256").hexdigest()

    def pseudonym(self, patient: str) -> str:
        """What stands for a patient's id."""
        return "P" + self.derive("pseudonym", patient)[:16].upper()

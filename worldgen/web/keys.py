"""The tokens in the links. All come from one key, kept beside the save, so links outlive a restart."""

import hmac
import os
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress
from pathlib import Path

KEY_FILE = "screen.key"
_KEY_LENGTH = 64


class Keys:
    def __init__(self, folder: Path | None) -> None:
        self._key = secrets.token_hex(_KEY_LENGTH // 2).encode()
        if folder:
            with suppress(OSError):
                if len(kept := (folder / KEY_FILE).read_bytes().strip()) == _KEY_LENGTH:
                    self._key = kept
                    return
            self.keep_in(folder)

    def keep_in(self, folder: Path) -> None:
        """In a folder that cannot be written, the links last as long as the server."""
        with suppress(OSError), open(folder / KEY_FILE, "wb", opener=_for_the_owner) as file:
            file.write(self._key)

    def token(self, party: str | None) -> str:
        """The GM's, or a party's."""
        whose = "gm" if party is None else f"party {party}"
        return urlsafe_b64encode(hmac.digest(self._key, whose.encode(), "sha256")[:18]).decode()

    def path(self, party: str | None) -> str:
        return f"/{'gm' if party is None else 'party'}/{self.token(party)}/"

    def opens(self, token: str, party: str | None) -> bool:
        return hmac.compare_digest(token.encode(errors="replace"), self.token(party).encode())


def _for_the_owner(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)

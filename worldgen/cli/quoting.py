"""Words as a shell needs them typed."""

import os
import shlex


def quoted(word: object) -> str:
    """A word as the user's shell needs it typed."""
    text = str(word)
    if shlex.quote(text) == text:
        return text
    # Double quotes suit every shell, unless they hold something that a Unix shell would expand.
    return f'"{text}"' if os.name == "nt" or not set(text) & set('"$`\\!') else shlex.quote(text)

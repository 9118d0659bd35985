"""How the rules say no."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_CHOICES_LISTED = 12


class RuleError(Exception):
    """A command that the rules refuse. The message names the cause and the remedy."""


def fold(name: str) -> str:
    """The form in which names are compared: letter case and spacing do not count."""
    return " ".join(name.casefold().replace("’", "'").replace("_", " ").split())


def choose(given: object, choices: Iterable[str], what: str) -> str:
    """The choice that `given` names, as its table spells it; otherwise a refusal with the nearest one."""
    spellings = {fold(choice): choice for choice in choices}
    wanted = fold(str(given))
    if wanted in spellings:
        return spellings[wanted]
    message = f"Unknown {what} {given!r}."
    listed = len(spellings) <= _MOST_CHOICES_LISTED
    for nearest in get_close_matches(wanted, spellings, n=1, cutoff=0.5 if listed else 0.3):
        message += f" Did you mean {spellings[nearest]!r}?"
    if listed and spellings:
        message += f" Choose from: {', '.join(spellings.values())}."
    raise RuleError(message)

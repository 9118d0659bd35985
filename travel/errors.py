"""How the rules say no."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_MOST_CHOICES_LISTED = 12
_MOST_MISTAKES_LISTED = 30


class RuleError(Exception):
    """A command that the rules refuse. The message names the cause and the remedy.

    With several arguments, each is one mistake.
    """

    def __str__(self) -> str:
        if len(self.args) < 2:
            return super().__str__()
        shown = self.args[:_MOST_MISTAKES_LISTED]
        heading = f"The first {len(shown)}" if len(shown) < len(self.args) else len(shown)
        return "\n- ".join((f"{heading} mistakes:", *shown))


class Mistakes:
    """Gathers refusals, so that a file can be put right in one go."""

    def __init__(self, *also: type[Exception]) -> None:
        self._kinds: tuple[type[Exception], ...] = (RuleError, *also)
        self.found: list[str] = []

    @contextmanager
    def noting(self, place: str = "") -> Iterator[None]:
        try:
            yield
        except self._kinds as refusal:
            self.found += [f"{place}: {each}" if place else each for each in refusal.args]
            if len(self.found) > _MOST_MISTAKES_LISTED:
                self.refuse()

    def refuse(self) -> None:
        """If there were any."""
        if self.found:
            raise RuleError(*self.found) from None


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

"""Numbers and lists in words."""

from collections import Counter
from collections.abc import Sequence


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def tallied(names: Sequence[str]) -> list[str]:
    """Each name once, as in "Javelin x4"."""
    return [name + f" x{count}" * (count > 1) for name, count in Counter(names).items()]

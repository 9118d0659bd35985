"""Numbers and lists in words."""

from collections import Counter
from collections.abc import Sequence

_NUMBERS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
)  # fmt: skip
_PLURALS = (
    {"man": "men", "lf": "lves", "ey": "eys", "y": "ies", "folk": "folk"}
    | {ending: f"{ending}es" for ending in ("s", "x", "ch", "sh")}
    | {"": "s"}
)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def tallied(names: Sequence[str]) -> list[str]:
    """Each name once, as in "Javelin x4"."""
    return [name + f" x{count}" * (count > 1) for name, count in Counter(names).items()]


def in_words(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def plural(noun: str) -> str:
    """By the usual rules. In "swarm of bats" it is the first noun that changes."""
    head, of, rest = noun.partition(" of ")
    ending = next(ending for ending in _PLURALS if head.endswith(ending))
    return head.removesuffix(ending) + _PLURALS[ending] + of + rest


COMPASS = {
    "N": "north", "NE": "north-east", "E": "east", "SE": "south-east",
    "S": "south", "SW": "south-west", "W": "west", "NW": "north-west",
}  # fmt: skip


def money(copper: int) -> str:
    """Such as "12 gp 5 sp"."""
    coins = {"gp": copper // 100, "sp": copper // 10 % 10, "cp": copper % 10}
    return " ".join(f"{count:,} {coin}" for coin, count in coins.items() if count) or "0 gp"


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves names within the text alone."""
    return text[:1].upper() + text[1:]

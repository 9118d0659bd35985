"""Every limit on what a user may ask for. Each lies well above real use, and is checked before any work."""

from travel import limits as of_travel
from worldgen.base.errors import PlainRefusal

MAP_SIDE = 400
"""Hexes across or down, as made or as grown."""
PARTIES = 50
DAYS = of_travel.MOST_DAYS
"""In one command: a hundred years."""
RUNS = 100_000
"""In one forecast."""
WAYPOINTS = 100
HEXES_IN_A_STROKE = 1000
SEEDS_ON_A_SHEET = 36
AMOUNT = 1_000_000
"""Any other count that a user types."""

NAME_LENGTH = of_travel.MOST_NAME_LENGTH
"""Characters in a name or a seed."""
NOTE_LENGTH = 20_000
TABLE_NESTING = 16

MEGABYTE = 1_000_000
TOML_BYTES = 4 * MEGABYTE
"""A party, plan or rules file."""
LAND_BYTES = 100 * MEGABYTE
REPLAY_BYTES = 100 * MEGABYTE


def whole_number(value: object, what: str, least: int, most: int) -> int:
    """`value` as an int, if it is a whole number within the bounds; otherwise a refusal."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise PlainRefusal(f"{what} must be a whole number, not {value!r}.")
    number: int = value.__index__()
    if not least <= number <= most:
        shown = f"{number:,}" if abs(number) < 10**30 else "a number of over 30 digits"
        raise PlainRefusal(f"{what} must be from {least:,} to {most:,}, not {shown}.")
    return number


def text(value: object, what: str, longest: int = NAME_LENGTH) -> str:
    """`value` without the spaces round it, if it is text that can be saved and shown; otherwise a refusal."""
    if not isinstance(value, str):
        raise PlainRefusal(f"{what} must be text, not {value!r}.")
    trimmed = value.strip()
    if not trimmed:
        raise PlainRefusal(f"{what} is empty.")
    if len(trimmed) > longest:
        raise PlainRefusal(f"{what} has {len(trimmed):,} characters; the limit is {longest:,}.")
    # A name is one line; only longer text, such as a note, may have line breaks and tabs.
    allowed = "\n\r\t" if longest > NAME_LENGTH else ""
    for letter in trimmed:
        unprintable = letter < " " or "\x7f" <= letter <= "\x9f" or "\ud800" <= letter <= "\udfff"
        if unprintable and letter not in allowed:
            raise PlainRefusal(f"{what} holds the unprintable character {letter!r}. Remove it.")
    return trimmed

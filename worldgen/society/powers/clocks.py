"""How long a site's story gives a party, read from what happens if nobody comes."""

import re

from travel.wording import in_words

_USUAL_DAYS = 30
_SPANS = {
    "tomorrow": 1,
    "fortnight": 14,
    "week": 7,
    "month": 30,
    "season": 90,
    "year": 360,
    "day": 1,
    "night": 1,
}
_COUNTS = {in_words(number): number for number in range(2, 13)}
_DEADLINE = re.compile(
    rf"\b(?:({'|'.join(_COUNTS)}|\d+)|in (?:a|the)|the) ({'|'.join(_SPANS)})s?\b|\b(tomorrow)\b", re.I
)


def days_allowed(if_left: str) -> int:
    """The first span of time that the story names."""
    if not (found := _DEADLINE.search(if_left)):
        return _USUAL_DAYS
    count = (found[1] or "1").lower()
    return (_COUNTS.get(count) or int(count)) * _SPANS[(found[2] or found[3]).lower()]

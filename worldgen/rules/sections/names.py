"""The tables of tongues, and of the patterns of names."""

from typing import Annotated

import msgspec

_Syllables = Annotated[str, msgspec.Meta(pattern=r"\S")]
_Pattern = Annotated[str, msgspec.Meta(pattern=r"^[^{}]*\{\}[^{}]*$")]
_Patterns = dict[str, Annotated[list[_Pattern], msgspec.Meta(min_length=1)]]


class Tongue(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    starts: _Syllables
    ends: _Syllables
    middles: _Syllables = "-"
    weight: Annotated[int, msgspec.Meta(ge=0, le=100)] = 1

    def parts(self) -> list[list[str]]:
        """The starts, middles and ends as they are spelled in a word."""
        return [
            ["" if syllable == "-" else syllable.replace("_", " ") for syllable in syllables.split()]
            for syllables in (self.starts, self.middles, self.ends)
        ]


class Patterns(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    neighbours: Annotated[list[str], msgspec.Meta(min_length=1)]
    sites: _Patterns
    features: _Patterns


class NameRules(msgspec.Struct, frozen=True):
    tongues: dict[str, Tongue]
    names: Patterns

    def __post_init__(self) -> None:
        if not any(tongue.weight for tongue in self.tongues.values()):
            raise ValueError("At least one of the tongues needs a weight above 0")

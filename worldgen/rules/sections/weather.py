"""The tables of weather."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from travel.errors import RuleError, choose
from worldgen.base.calendar import SEASONS

UNCHANGED = "Unchanged"


class WeatherKind(Struct, frozen=True, forbid_unknown_fields=True):
    severity: Literal["Clear", "Foul", "Mild Storm", "Severe Storm"]
    hexes: Annotated[int, Meta(ge=-10, le=10)] = 0
    only_in: tuple[str, ...] = ()


class WeatherRules(Struct, frozen=True, forbid_unknown_fields=True):
    seasons: dict[Literal["Spring", "Summer", "Autumn", "Winter"], Annotated[list[str], Meta(max_length=100)]]
    weathers: dict[str, WeatherKind]

    def __post_init__(self) -> None:
        for season in SEASONS:
            if season not in self.seasons:
                raise ValueError(f"seasons has no table for {season}")
        for season, faces in self.seasons.items():
            try:
                faces[:] = [choose(face, [UNCHANGED, *self.weathers], "weather") for face in faces]
            except RuleError as refusal:
                raise ValueError(f"seasons.{season}: {refusal}") from None
            if set(faces) <= {UNCHANGED}:
                raise ValueError(f"seasons.{season} needs a face that names a weather")

"""The tables of weather."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from travel.errors import RuleError, choose
from worldgen.base.calendar import SEASONS
from worldgen.rules.sections.land import Climate, Ground

UNCHANGED = "Unchanged"


class WeatherKind(Struct, frozen=True, forbid_unknown_fields=True):
    severity: Literal["Clear", "Foul", "Mild Storm", "Severe Storm"]
    hexes: Annotated[int, Meta(ge=-10, le=10)] = 0
    only_in: tuple[str, ...] = ()


class Zone(Struct, frozen=True, forbid_unknown_fields=True):
    becomes: dict[str, str] = {}
    climates: tuple[Climate, ...] = ()
    landscapes: tuple[str, ...] = ()
    grounds: tuple[Ground, ...] = ()
    above: int | None = None

    def fits(self, climate: str | None, landscape: str, ground: str, elevation: int | None) -> bool:
        asked = (climate, self.climates), (landscape, self.landscapes), (ground, self.grounds)
        high_enough = self.above is None or (elevation or 0) >= self.above
        return high_enough and all(fact in among for fact, among in asked if among)


class WeatherRules(Struct, frozen=True, forbid_unknown_fields=True):
    seasons: dict[Literal["Spring", "Summer", "Autumn", "Winter"], Annotated[list[str], Meta(max_length=100)]]
    weathers: dict[str, WeatherKind]
    local_weather: dict[str, Zone]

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

"""Lines for one day: its weather as it looks here, and the night's camp."""

import re

from worldgen.base.dice import Dice
from worldgen.lore.phrases import Facts, compose
from worldgen.rules.book import Rules
from worldgen.rules.sections.land import Biome, LandRules
from worldgen.rules.sections.prose import GlowRules
from worldgen.rules.sections.weather import WeatherRules

_STRIDE = 1009


def glow_band(rules: Rules, level: int) -> str:
    """The name of a level of bioluminescence."""
    bands = sorted((least, name) for name, least in rules.section(GlowRules).glows.items())
    return next((name for least, name in reversed(bands) if least <= level), bands[0][1])


def _biome(rules: Rules, name: str) -> Biome:
    return rules.section(LandRules).biomes.get(name) or Biome(landscape="")


def land_facts(
    rules: Rules, biome: str, climate: str | None, variant: str | None = None, landscape: str | None = None
) -> Facts:
    """The keys by which phrases fit a hex, the most particular first."""
    row = _biome(rules, biome)
    iced_over = landscape == rules.section(LandRules).terrain.frozen_landscape != row.landscape
    frozen = "Frozen" if iced_over and row.ground != "range" else None
    return frozen, f"{biome}, {variant}", f"{biome}, {climate}", biome, row.ground, climate


def _skies(rules: Rules, biome: str, climate: str | None) -> tuple[str | None, ...]:
    """What the same weather or season does differently here."""
    ground = _biome(rules, biome).ground
    arid = (ground == "desert" and climate != "Cold") or (ground, climate) == ("canyon", "Hot")
    return "Arid" if arid else None, climate, ground


def weather_line(dice: Dice, rules: Rules, day: int, weather: str, biome: str, climate: str | None) -> str:
    """The day's weather, as it feels in this place."""
    known = rules.section(WeatherRules).weathers.get(weather)
    facts = [
        *(f"{weather}, {sky}" for sky in _skies(rules, biome, climate)),
        weather,
        known.severity if known else None,
    ]
    return compose(dice, rules, "weather", facts, dice.stream("weather line").bits(day))


def suits(rules: Rules, line: str, weather: str, season: str) -> bool:
    """Whether a line that is true of a place all year can be read out on this day."""
    known = rules.section(WeatherRules).weathers.get(weather)
    clashes = rules.section(GlowRules).clashes
    words = set(re.findall(r"\w+", line.lower()))
    return all(
        words.isdisjoint(clashes.get(fact, ())) for fact in (season, weather, known.severity if known else "")
    )


def camp_line(
    dice: Dice,
    rules: Rules,
    day: int,
    biome: str,
    climate: str | None,
    landscape: str,
    season: str,
    weather: str,
    glow: str = "",
    stayed: bool = False,
) -> str:
    """The night's camp, with the key's sentence on the `glow`. A standing camp is not described."""
    ground = _biome(rules, biome).ground
    known = rules.section(WeatherRules).weathers.get(weather)
    facts = [
        "sea" if ground == "sea" else None,
        weather,
        known.severity if known else None,
        *(f"{season}, {sky}" for sky in _skies(rules, biome, climate)),
        season,
        *land_facts(rules, biome, climate, None, landscape),
    ]
    # Counting up goes through the lines in turn, so that none comes two nights running.
    draw = day * _STRIDE
    if stayed:
        return f"{compose(dice, rules, 'night', facts, draw)}."
    return compose(dice, rules, "camp", facts, draw, {"glow": glow}).rstrip()

import re
from pathlib import Path

import pytest

from exports.picture.limits import MAX_PIXELS
from travel.limits import MOST_IN_PARTY, MOST_SUPPLIES
from worldgen.base import limits
from worldgen.base.errors import WorldgenError


def test_the_manual_states_the_limits_in_force():
    manual = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
    stated = [int(number.replace(",", "")) for number in re.findall(r"\| ([\d,]+) \|", manual)]
    assert stated == [
        limits.MAP_SIDE,
        MOST_IN_PARTY,
        limits.PARTIES,
        MOST_SUPPLIES,
        limits.DAYS,
        limits.WAYPOINTS,
        limits.RUNS,
        limits.SEEDS_ON_A_SHEET,
        limits.NAME_LENGTH,
        limits.NOTE_LENGTH,
        limits.TABLE_NESTING,
        *(size / limits.MEGABYTE for size in (limits.TOML_BYTES, limits.LAND_BYTES, limits.REPLAY_BYTES)),
        MAX_PIXELS,
    ]


@pytest.mark.parametrize(
    "value", [0, 11, True, 2.0, "2", None, 10**5000], ids=lambda value: type(value).__name__
)
def test_only_a_whole_number_within_its_bounds_is_taken(value):
    assert [limits.whole_number(edge, "Days", 1, 10) for edge in (1, 10)] == [1, 10]
    with pytest.raises(WorldgenError, match="Days must be"):
        limits.whole_number(value, "Days", 1, 10)


@pytest.mark.parametrize("value", ["", "  ", "a\nb", "\x1b[2J", "\udcff", "x" * 201, 3], ids=ascii)
def test_a_name_is_one_printable_line(value):
    assert limits.text(" Żółć 龍 ", "The name") == "Żółć 龍"
    with pytest.raises(WorldgenError, match="The name"):
        limits.text(value, "The name")

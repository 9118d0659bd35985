"""What can be checked of the written sites without reading them."""

import re
import tomllib
from pathlib import Path

import msgspec
import pytest

from worldgen.places.schema import KindFile

PACKAGE = Path(__file__).parents[2] / "worldgen"
FILES = sorted((PACKAGE / "places" / "tables" / "kinds").glob("*.toml"))
CREATURES = tomllib.loads((PACKAGE / "society" / "tables" / "creatures.toml").read_text("utf-8"))["creatures"]
MATERIAL = tomllib.loads((PACKAGE / "generation" / "tables" / "sites.toml").read_text("utf-8"))["sites"]
SHARED = {"someone", "few", "many", "ago", "when", "stone", "colour", "emblem"}
OF_THE_PLAN = r"\b(north|south|east|west)(ern|ward)?\b|\bdoor(s|way)?\b|\bstair(s|case)?\b|\bDC\b|\d|<"

each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


def kinds_in(file):
    return msgspec.toml.decode(file.read_bytes(), type=KindFile).kinds


def strings(value):
    return re.findall(r'"((?:[^"\\]|\\.)*)"', msgspec.json.encode(value).decode())


def assert_slots_exist(value, known, keys=()):
    for text in strings(value):
        assert not re.search(r"[{}]", re.sub(r"\{[^{}]+\}", "", text)), text
        assert set(re.findall(r"\{([^{}|]+)\}", text)) <= known, text
        assert set(re.findall(r"<(\w+)>", text)) <= set(keys), text


@each_file
def test_a_kind_has_enough_ordinary_rooms_for_its_largest_site(file):
    for kind in kinds_in(file):
        assert_slots_exist(kind.rooms, SHARED)
        assert len({room.name for room in kind.rooms}) == len(kind.rooms)
        assert not [room.name for room in kind.rooms if room.cast or room.treasure or room.key]
        for story in kind.situations:
            style = story.style or kind.style
            fit = [
                room
                for room in kind.rooms
                if room.state in (None, story.state) and room.style in (None, style)
            ]
            assert len([room for room in fit if not room.at]) >= kind.size[1] - 2, (kind.kind, story.id)
            assert {"entrance", "goal", *["yard"] * (style == "stronghold")} <= {room.at for room in fit}, (
                story.id
            )


@each_file
def test_long_sentences_of_ordinary_rooms_vary(file):
    for room in (room for kind in kinds_in(file) for room in kind.rooms):
        for sentence in re.split(r"(?<=[.!?]) ", room.aloud):
            assert len(sentence.split()) < 8 or "{" in sentence, sentence


@each_file
def test_what_is_read_aloud_leaves_the_plan_and_the_rules_alone(file):
    for kind in kinds_in(file):
        own = [room for story in kind.situations for room in story.rooms]
        lines = [room.aloud for room in (*kind.rooms, *own)] + [
            omen for story in kind.situations for omen in story.omens
        ]
        assert not [line for line in lines if re.search(OF_THE_PLAN, line)]


@each_file
def test_a_situation_is_whole(file):
    for kind in kinds_in(file):
        assert len({story.id for story in kind.situations}) == len(kind.situations)
        for story in kind.situations:
            places = [room.at for room in story.rooms]
            assert None not in places and places.count("goal") == 1, story.id
            assert max(places.count("entrance"), places.count("yard")) <= 1, story.id
            assert min(3, kind.size[0]) <= len(story.rooms) <= max(kind.size[0], 3), story.id
            assert "{spot}" in story.approach and story.vars, story.id
            assert all(room.text for room in story.rooms) and any(room.treasure for room in story.rooms), (
                story.id
            )
            assert story.dwellers or kind.size[1] < 8, story.id
            assert_slots_exist(story.vars, SHARED)
            assert_slots_exist(story, {*SHARED, "spot", *story.vars}, [room.key for room in story.rooms])


@each_file
def test_a_situations_creatures_exist_and_suit_its_level(file):
    for story in (story for kind in kinds_in(file) for story in kind.situations):
        names = [each.creature for room in story.rooms for each in room.cast]
        names += [each.creature for each in story.dwellers]
        assert set(names) <= CREATURES.keys() and story.roams in ("", *names), story.id
        most = story.level * (3 if story.level >= 5 else 1.5)
        for room in story.rooms:
            assert (
                sum(CREATURES[each.creature]["cr"] * each.count for each in room.cast if each.hostile) <= most
            ), story.id
        assert all(CREATURES[each.creature]["cr"] <= most / 2 for each in story.dwellers if each.hostile), (
            story.id
        )


@each_file
def test_a_material_kind_has_ten_situations_with_some_for_beginners_and_for_each_variant(file):
    for kind in (kind for kind in kinds_in(file) if kind.kind in MATERIAL):
        assert len(kind.situations) >= 10
        assert len([story for story in kind.situations if story.level <= 2]) >= 2
        for variant in MATERIAL[kind.kind].get("variants", ()):
            assert len([story for story in kind.situations if variant in story.variants]) >= 3, variant

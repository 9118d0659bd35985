import itertools
import re
from collections import Counter

import h3
import numpy as np
import polars as pl
import pytest

from worldgen.base.dice import Dice
from worldgen.lore.names import feature_names, site_names
from worldgen.lore.slots import SLOTS, deal, slots
from worldgen.rules.book import Rules
from worldgen.rules.sections.names import NameRules

RULES = Rules.built_in()
DICE = Dice.from_seed("42")
HOME = "862b446d7ffffff"
PLANES = ["Material", *(name for name in RULES.tables.get("planes", {}) if name != "Material")]
RUDE = re.compile(
    "fuck|fuk|shit|cunt|kunt|cock|dick|piss|twat|wank|slut|whore|nigg|niga|negr|fag|nazi|rape|anus|anal|arse|penis"
    "|semen|porn|kike|coon|spic|paki|turd|tits|cum|jiz|puta|kurv|merd|dyke|gook|homo|pedo|jihad|allah|isis|urin"
)


def disk(centre, radius):
    return np.array([h3.str_to_int(cell) for cell in h3.grid_disk(centre, radius)])


def villages(cells, dice=DICE, rules=RULES, number=1):
    return site_names(dice, rules, cells, pl.Series(["Village"] * len(cells)), np.full(len(cells), number))


def words(tongue):
    return ["".join(parts) for parts in itertools.product(*tongue.parts())]


@pytest.mark.parametrize("plane", PLANES)
def test_tongues_spell_enough_different_words_and_none_is_rude(plane):
    spelled = [words(tongue) for tongue in RULES.on(plane).section(NameRules).tongues.values()]
    every = [word for some in spelled for word in some]
    assert min(map(len, spelled)) >= SLOTS
    assert [word for word, count in Counter(every).items() if count > 1] == []
    assert [word for word in every if RUDE.search(word.lower())] == []
    assert [word for word in every if re.search(r"(.)\1\1|[^A-Za-z ]", word)] == []


def test_cells_within_a_default_map_have_different_slots_wherever_base_cells_meet():
    corners = {
        h3.latlng_to_cell(*corner, 6) for base in h3.get_res0_cells() for corner in h3.cell_to_boundary(base)
    }
    for centre in [*sorted(corners), *h3.get_pentagons(6), HOME]:
        cells = disk(centre, 24)
        assert len(set(slots(cells))) == len(cells), centre


def test_dealing_is_a_shuffle_that_the_seed_changes():
    numbers = np.arange(5 * 3 * 8)
    hands = [list(zip(*deal(Dice(key), numbers, [5, 3, 8]), strict=True)) for key in (1, 2)]
    assert set(hands[0]) == set(hands[1]) == set(itertools.product(range(5), range(3), range(8)))
    assert hands[0] != hands[1]


@pytest.mark.parametrize("seed", range(10))
def test_no_name_repeats_even_with_three_villages_in_every_hex(seed):
    names = pl.concat(villages(disk(HOME, 24), Dice.from_seed(str(seed)), number=n) for n in (1, 2, 3))
    assert names.is_unique().all()


def test_a_name_does_not_depend_on_what_else_is_named():
    cells = disk(HOME, 20)
    assert villages(cells)[5::7].to_list() == villages(cells[5::7]).to_list()
    assert villages(cells[:0]).to_list() == []


def test_neighbours_share_a_tongue_and_distant_districts_differ():
    tongue_of = {word: name for name, one in RULES.section(NameRules).tongues.items() for word in words(one)}
    cells = disk(HOME, 60)
    heard = {}
    for cell, name in zip(cells.tolist(), villages(cells), strict=True):
        heard.setdefault(h3.cell_to_parent(h3.int_to_str(cell), 3), set()).add(tongue_of[name])
    assert all(len(tongues) == 1 for tongues in heard.values())
    assert len(set.union(*heard.values())) >= 6


def test_names_say_what_they_name_and_a_new_kind_gets_one_too():
    cells = disk(HOME, 1)[:2]
    castle, lighthouse = site_names(
        DICE, RULES, cells, pl.Series(["Castle / Keep", "Lighthouse"]), np.ones(2, int)
    )
    assert re.search("Castle|Keep|Bastion|Hold", castle)
    assert re.search("Place|Mark|Rest|Reach", lighthouse)
    assert "River" in feature_names(DICE, RULES, cells, pl.Series(["river", "lake"]))[0]


def test_a_tongue_too_small_for_the_map_repeats_itself():
    rules = Rules(RULES.tables | {"tongues": {"Tiny": {"starts": "Å Ø", "ends": "by"}}})
    assert set(villages(disk(HOME, 3), rules=rules)) == {"Åby", "Øby"}

"""For any commands: reloaded, replayed and unbroken campaigns agree, and undo leads back to the start."""

from contextlib import suppress
from operator import methodcaller
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

import worldgen as wg
from tests.campaign.games import RIVALS, everything, new_game, world


def call(method, *arguments, **options):
    return st.builds(methodcaller, st.just(method), *arguments, **options)


def one(*choices):
    return st.sampled_from(choices)


hexes = st.tuples(st.integers(8, 16), st.integers(7, 13))
sites = one(*world().sites["site_id"], *world().rumours["name"])
days, flags, whose = st.integers(1, 4), st.booleans(), one(None, None, None, "Rivals")
names = st.text(max_size=8)
commands = st.one_of(
    call("travel", hexes, days=days, auto=flags, march=one(0, 1), dice=one((), (), "players"), party=whose),
    call("travel", direction=one("N", "SE", "SW"), days=days, auto=flags, party=whose),
    call("travel", days=days, auto=flags),
    call("rest", days, auto=flags, party=whose),
    one(*map(methodcaller, ("search", "rumours", "spend_doom", "journey_rest", "abandon_journey"))),
    call("answer", auto=flags),
    call("answer", st.integers(1, 4), st.integers(1, 4)),
    call("start_journey", hexes, auto=flags),
    call("overrule", weather=one(None, "Blizzard"), believed=st.none() | hexes, doom=st.integers(0, 9)),
    call(
        "edit", hexes, biome=one(None, "Sea", "Desert"), add_site=one(None, "Town"), reroll=flags, note=names
    ),
    call("edit", sites, rename=st.none() | names, reveal=flags, hide=flags, remove_site=flags),
    call("add_road", hexes, hexes),
    call("add_party", st.just(RIVALS)),
    call("split", one("Rivals"), one("Pell", ["Maren", "Thistle"])) | call("merge", one("Rivals")),
    call("house_rules", one({"travel": {"pace": "hexes"}}, {"seasons": {"Summer": ["Unchanged", "Sleet"]}})),
    call("grow", one(1), one("west", "south")) | call("portal", one("Material", "Ethereal")),
    call("undo", days) | call("redo") | call("rewind", days) | call("restore", st.integers(2, 8)),
)


def attempt(command, game):
    with suppress(wg.WorldgenError):
        return command(game)
    return None


def test_reloaded_replayed_and_unbroken_agree_and_undo_returns_to_the_start():
    accepted = []

    @settings(max_examples=20, derandomize=True, deadline=None, database=None)
    @given(st.lists(commands, min_size=4, max_size=14))
    def agree(script):
        accepted.extend(assert_all_agree(script))

    agree()
    assert len(accepted) >= 40 and len({command.split()[0] for command in accepted}) >= 8


def assert_all_agree(script):
    """Gives the commands that were carried out and not undone."""
    unbroken = new_game()
    first = everything(unbroken)
    with TemporaryDirectory() as folder:
        with unbroken.fork(folder):
            pass
        for command in script:
            with wg.Campaign.open(folder) as reloaded:
                assert attempt(command, reloaded) == attempt(command, unbroken)
        last = everything(unbroken)
        with wg.Campaign.open(folder) as reloaded:
            assert everything(reloaded) == last
            replay = reloaded.save_replay(Path(folder) / "replay")
        assert everything(wg.Campaign.from_replay(replay)) == last
    accepted = unbroken.history["command"][1:]
    attempt(methodcaller("undo", 1000), unbroken)
    assert everything(unbroken) == first
    return accepted


junk = st.one_of(
    st.none(),
    flags,
    st.integers(-3, 3),
    one(10**30, -(10**30), 0.5, float("nan"), b"x", (), [[]], {"": None}, {1: 2}, "12.07", "\ud800", "a\0b"),
    st.text(max_size=5),
)
ARGUMENTS = {
    "travel": "to via direction days do march route brave resupply auto dice party",
    "rest": "days do auto dice",
    "split": "name going supplies party",
    "merge": "other party",
    "delve": "minutes danger",
    "spend_doom": "amount complication note",
    "answer": "auto party",
    "portal": "plane to well",
    "overrule": "weather days at believed stress exhaustion afflictions doom supplies water",
    "start_journey": "to via route plan",
    "add_party": "party at beside",
    "join": "newcomers",
    "buy": "supplies water",
    "mount": "character animal",
    "invent": "name activity",
    "edit": "place biome danger add_site road_to name rename reveal note plane",
    "house_rules": "rules",
    "grow": "by sides plane",
    "hex": "place player plane",
    "sites": "near within player",
    "weather": "days first_day",
    "route": "to via by march player",
    "reports": "days",
    "undo": "count",
    "rewind": "day party",
    "restore": "future",
}
REQUIRED = {"start_journey": 1, "add_party": 1, "join": 1, "mount": 1, "invent": 2, "delve": 1, "edit": 1}
REQUIRED |= {"house_rules": 1, "grow": 1, "hex": 1, "route": 1, "rewind": 1, "restore": 1}
REQUIRED |= {"split": 2, "merge": 1}


@st.composite
def bad_calls(draw):
    method = draw(one(*ARGUMENTS))
    keys = ARGUMENTS[method].split()
    chosen = keys[: REQUIRED.get(method, 0)] + draw(st.lists(one(*keys), max_size=2))
    return methodcaller(method, **{key: draw(one("12.07", 1) | junk) for key in chosen})


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(bad_calls(), min_size=8, max_size=8))
def test_any_argument_is_used_or_refused_with_a_worldgen_error(calls):
    game = new_game()
    for command in calls:
        before = game.fingerprint
        if attempt(command, game) is None:
            assert game.fingerprint == before

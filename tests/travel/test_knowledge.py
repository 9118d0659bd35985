import pytest
from msgspec.structs import replace

from tests.travel.table import MIST, Table, TextLand, at, party_of, person
from travel import events as ev
from travel.commands import Listen, Overrule, Portal, Rest, Search, SpendDoom, Travel
from travel.errors import RuleError
from travel.hexes import distance
from travel.knowledge import SEARCHED, SEEN, VISITED, Knowledge
from travel.surroundings import Rumour, Site
from travel.text.report import report

TOWN = Site("town", "Ashford", "Town", False, 2)
CAVE = Site("cave", "The Maw", "Cave / Cavern")
TALE = Rumour("r1", "cave", "The Maw", "Cave / Cavern", "south", 12, "There is a cave to the south.", "true")
START = at(8, col=8)
LEFT, RIGHT = {"Navigating": {1: 6}, "Veer": 1}, {"Navigating": {1: 6}, "Veer": 2}


def field(letter="."):
    return TextLand(*[letter * 30] * 16)


def south(hexes):
    return at(8 + hexes, col=8)


def perceived(table):
    """All that the players have been told, seen rolled, or drawn on their map."""
    land, knowledge = table.scene.land, table.scene.knowledge
    told = []
    for step in table.history:
        table.events = step.events
        for event, (aloud, _) in zip(step.events, table.told(), strict=True):
            told += [(event.event_kind, event.who, event.amount, event.believed, aloud)] * bool(aloud)
        told += [roll for roll in step.rolls if roll.public] + report(step.events, land.address).aloud
    chart = list(knowledge.chart())
    return told, chart, knowledge.sites, knowledge.rumours


@pytest.mark.parametrize(("letter", "hexes"), [(".", 7), ("h", 19), ("m", 37)])
def test_sight_reaches_further_from_high_ground(letter, hexes):
    known = Table(field(letter), start=START).scene.knowledge.hexes
    assert sorted(known.values()) == [SEEN] * (hexes - 1) + [VISITED]


def test_mist_hides_all_but_the_hexes_entered():
    table = Table(field(), sky=MIST, start=START).go()
    assert {place for place in table.scene.knowledge.hexes if distance(place, START) > 1} == {south(2)}


def test_a_party_passes_a_hidden_site_which_a_search_finds_later():
    table = Table(field().put(south(3), CAVE), start=START).go()
    assert (table.party.position, table.scene.knowledge.sites) == (south(3), {})
    table.play(Search())
    assert table.scene.knowledge.sites == {"cave": south(3)}
    assert (table.scene.knowledge.hexes[south(3)], table.party.day) == (SEARCHED, 3)


def test_a_settlement_is_seen_on_entry_and_does_not_stop_play():
    table = Table(field().put(south(1), TOWN), start=START)
    assert table.scene.knowledge.sites == {}
    assert table.go(days=2).stop == "days"
    assert table.scene.knowledge.sites == {"town": south(1)}


@pytest.mark.parametrize(("faces", "found"), [((1, 1), True), ((1, 6), False)])
def test_only_a_fully_successful_scout_finds_a_site(faces, found):
    table = Table(field().put(south(1), CAVE), dice={"Scouting": faces}, start=START)
    table.go(days=2, do={"Ada": "scouting"})
    assert ("cave" in table.scene.knowledge.sites) == found
    assert (table.stop == "discovery") == (table.party.position == south(1)) == found


@pytest.mark.parametrize(("percent", "found"), [(50, True), (51, False)])
def test_a_scout_misses_half_the_sites_on_the_way(percent, found):
    table = Table(field().put(south(1), CAVE), dice={"Noticing": percent}, start=START)
    assert bool(table.go(do={"Ada": "scouting"}).of(ev.Discovered)) == found


def test_automatic_play_walks_on_after_a_discovery():
    table = Table(field().put(south(1), CAVE), start=START).go(days=2, do={"Ada": "scouting"}, auto=True)
    assert (table.stop, table.miles, len(table.of(ev.Discovered))) == ("days", 40, 1)


def test_a_rumour_heard_in_a_settlement_leads_to_its_site():
    table = Table(field().put(START, TOWN, TALE).put(south(2), CAVE), start=START).play(Listen())
    assert table.scene.knowledge.rumoured == {"cave": "r1"}
    assert table.play(Listen()).of(ev.NoNews)
    assert [each.by for each in table.go().of(ev.Discovered)] == ["rumour"]
    with pytest.raises(RuleError, match="heard in settlements"):
        table.play(Listen())


def test_one_rumour_a_night_is_overheard():
    land = field().put(START, TOWN, TALE, replace(TALE, rumour_id="r2"))
    assert Table(land, start=START).play(Rest(3)).scene.knowledge.rumours == {"r1": 1, "r2": 2}


@pytest.mark.parametrize(
    "land",
    [
        TextLand("." * 9, road=True),
        TextLand("r" * 9),
        TextLand("." * 9).join([at(row) for row in range(1, 9)], river=True),
    ],
)
def test_a_road_or_a_river_needs_no_navigator(land):
    table = Table(land).go(navigator=None)
    assert not table.of(ev.Navigated) and table.miles >= 20


def test_off_landmarks_with_no_navigator_the_party_strays():
    assert Table(field(), start=START).go(navigator=None).party.lost


@pytest.mark.parametrize(
    ("faces", "lost", "doom"), [((3, 3), False, 0), ((3, 4), False, 1), ((4, 4), True, 0)]
)
def test_navigating_is_a_secret_cunning_roll_against_ruggedness(faces, lost, doom):
    table = Table(field("h"), dice={"Navigating": faces}, start=START).go()
    assert (table.party.lost, table.party.doom) == (lost, doom)
    assert [(roll.sides, roll.public) for roll in table.rolls if roll.purpose == "Navigating"] == [
        (10, False)
    ]


def test_several_navigators_make_one_roll_with_everyones_help():
    party = party_of(
        person("Ada", cunning=4), person("Di", cunning=1, backgrounds=("Nomad",), gear=("Compass",))
    )
    (roll,) = Table(field(), party, start=START).go(do={"Ada": "navigating"}).of(ev.Navigated)
    assert roll.target == 4 + 2 + 1


def test_tracking_is_navigating_on_a_die_of_the_gms_choice():
    table = Table(field(), start=START).go(do={"Di": "tracking+d12"})
    assert (table.of(ev.Navigated)[0].sides, table.party.lost) == (12, False)


@pytest.mark.parametrize(("dice", "truly"), [(LEFT, at(10, col=11)), (RIGHT, at(10, col=5))])
def test_a_lost_party_veers_sixty_degrees_and_believes_otherwise(dice, truly):
    party = Table(field(), dice=dice, start=START).go().party
    assert (party.position, party.believed) == (truly, south(3))


def test_what_a_lost_party_sees_is_drawn_where_it_believes_until_it_finds_its_bearings():
    land = TextLand(*["." * 30] * 10, *["w" * 30] * 6).put(at(10, col=11), replace(CAVE, hidden=False))
    table = Table(land, dice=LEFT, start=START).go(auto=True)
    knowledge = table.scene.knowledge
    assert knowledge.shown_at(south(3)) and not knowledge.shown_at(at(10, col=11))
    assert knowledge.sites == {"cave": south(3)}
    table.go()
    assert not table.party.lost and table.of(ev.FoundBearings)[0].by == "navigator"
    assert all(sight == land.sight(drawn) for drawn, sight, _ in knowledge.chart())
    assert (knowledge.hexes[at(10, col=11)], knowledge.sites) == (VISITED, {"cave": at(10, col=11)})
    assert south(3) not in knowledge.hexes


def test_a_lost_party_keeps_the_ground_that_it_remembers_and_knows_that_it_is_lost():
    land = TextLand(*["w" * 30] * 8, *["h" * 30] * 8)
    table = Table(land, dice=LEFT, start=START)
    before = {place: sight for place, sight, _ in table.scene.knowledge.chart()}
    table.go(days=3)
    assert (table.stop, len(table.of(ev.Disoriented)), table.party.lost) == ("astray", 1, True)
    assert before.items() < {place: sight for place, sight, _ in table.scene.knowledge.chart()}.items()
    assert table.go().of(ev.FoundBearings) and not table.party.disoriented


def test_a_known_site_that_is_not_where_the_map_has_it_tells_a_party_that_it_is_lost():
    table = Table(field().put(south(2), TOWN), dice=LEFT, start=south(2)).play(Overrule(position=START))
    assert table.go().stop == "astray"


def test_a_site_stays_on_the_map_until_the_party_finds_it_gone():
    land = field().put(south(2), TOWN)
    table = Table(land, start=south(2)).play(Overrule(position=START))
    land.site_lists.clear()
    assert table.play(Rest()).scene.knowledge.site("town").name == "Ashford"
    assert [event.name for event in table.go().of(ev.Vanished)] == ["Ashford"]
    assert (table.scene.knowledge.sites, table.scene.knowledge.landmarks) == ({}, {})


def test_a_road_a_settlement_or_the_coast_puts_a_party_right():
    ways = {
        "road": field().join([at(9, col=10), at(8, col=10)]),
        "site": field().put(at(9, col=10), TOWN),
        "coast": TextLand(*["." * 30] * 9, "~" * 30),
    }
    for by, land in ways.items():
        table = Table(land, dice=LEFT, start=START).go()
        assert ([each.by for each in table.of(ev.FoundBearings)], table.party.lost) == ([by], False)


def test_a_straying_party_never_takes_a_road_by_mistake():
    table = Table(field().join([START, at(9, col=9)]), dice=LEFT, start=START).go()
    assert table.of(ev.Entered)[0].place == south(1)


def test_play_stops_when_a_party_wrongly_thinks_it_has_arrived_and_can_carry_on():
    table = Table(field(), dice=LEFT, start=START).go(days=9, to=south(3), auto=True)
    assert (table.stop, table.party.day) == ("lost", 2)
    assert table.play(Travel()).stop == "arrived"
    assert table.party.position == south(3)


def test_automatic_play_casts_about_for_a_town_that_is_not_there():
    table = Table(field().put(south(3), TOWN), dice=LEFT, start=START).go(days=9, to=south(3), auto=True)
    assert (table.stop, table.party.position) == ("arrived", south(3))


def test_being_lost_is_not_perceived():
    tables = [Table(field(), dice=dice, start=START).go(to=south(3)) for dice in (LEFT, RIGHT, {})]
    assert [table.party.lost for table in tables] == [True, True, False]
    assert perceived(tables[0]) == perceived(tables[1]) == perceived(tables[2])


def test_danger_hidden_sites_and_a_rumours_truth_are_not_perceived():
    def trip(land, truth):
        land.put(START, TOWN, replace(TALE, truth=truth, site_id=truth))
        return Table(land, start=START).play(Listen()).go(days=2, to=south(9))

    assert perceived(trip(field("W"), "true")) == perceived(trip(field("X").put(south(2), CAVE), "false"))


def test_a_lost_trail_and_a_secret_move_are_not_announced():
    table = Table(field(), start=START).play(Overrule(doom=5)).play(SpendDoom(complication="lost trail"))
    assert not any(aloud for aloud, _ in table.told())
    table.play(Overrule(position=south(5), believed=START))
    assert table.party.lost and not any(aloud for aloud, _ in table.told())


def test_knowledge_is_rebuilt_from_its_lessons():
    table = Table(field("h").put(START, TOWN, TALE), dice={"Navigating": {1: 9, 3: 9}}, start=START)
    table.play(Listen()).go(days=3)
    rebuilt = Knowledge()
    for step in table.history:
        for lesson in step.lessons:
            rebuilt.learn(lesson, step.day)
    assert rebuilt == table.scene.knowledge and rebuilt.astray


def test_a_portal_opens_on_the_nearest_land_of_another_plane():
    table = Table("....").go(to=at(2))
    table.scene.land, table.scene.knowledge = TextLand("~~~."), Knowledge()
    party = table.play(Portal("Astral")).party
    assert (party.plane, party.position, party.believed) == ("Astral", at(4), at(4))
    assert table.scene.knowledge.hexes == {at(4): VISITED, at(3): SEEN}

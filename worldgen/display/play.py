"""The pages of a campaign: a party, a day, and what a command led to."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from exports.document.model import (
    Lines,
    Page,
    Table,
    cell,
    counted,
    facts_of,
    table_of_values,
    title,
)
from travel.sheets import ABILITIES, Character
from travel.state import Question
from travel.text.encounter_english import rating
from travel.text.report import STOPS
from travel.wording import in_words, money, tallied
from worldgen.base.shown import page_of
from worldgen.rules.built_in import MATERIAL
from worldgen.views.results import (
    Chance,
    DoomOffers,
    EncounterTable,
    JourneyState,
    Moved,
    Outcome,
    PartyState,
    Route,
    Status,
)
from worldgen.views.secrecy import DayReport, PlayerOutcome, PlayerStatus, Traveller

_MOST_COMMANDS_NAMED = 10
_FEWEST_SUMMED = 3
_STATS = ("agility", "brawn", "cunning")


def _members(members: Sequence[Traveller]) -> Table:
    return table_of_values(
        ("name", "stress", "hit points", "exhaustion", "condition"),
        [
            (
                m.name,
                m.stress,
                m.hit_points,
                m.exhaustion or None,
                [*filter(None, (m.condition, *m.afflictions))],
            )
            for m in members
        ],
    )


def _whereabouts(status: Status | PlayerStatus) -> str:
    address = status.address if isinstance(status, Status) else status.believed_address
    plane = "" if status.plane == MATERIAL else f"{status.plane} plane"
    room = f"room {status.room}" if status.room else ""
    return ", ".join(filter(None, (address, status.place, room, status.biome, plane)))


def _hours(status: Status | PlayerStatus) -> str:
    return "" if status.hours_left is None else f", with {counted(status.hours_left, 'hour')} left"


def lost_warning(status: Status | PlayerStatus) -> Lines:
    if status.disoriented:
        return Lines(
            [f"Lost, and the party knows it. Its reckoning gives {status.believed_address}."], "warning"
        )
    lost = isinstance(status, Status) and status.lost
    return Lines([f"Lost: the party believes that it is at {status.believed_address}."] * lost, "warning")


def _roll_wanted(status: PlayerStatus, otherwise: str = "") -> Lines:
    return Lines((status.roll_wanted.text if status.roll_wanted else otherwise).splitlines(), "warning")


def _question(question: Question | None) -> Page:
    if question is None:
        return []
    asked = Lines(question.text.splitlines(), "warning")
    if question.sides:
        return [asked]
    # Options that are themselves numbers are answered as they are.
    numbered = not any(option.isdigit() for option in question.options)
    return [
        asked,
        *(
            Lines(
                [option + " (default)" * (option == question.default)], label=str(number) if numbered else "-"
            )
            for number, option in enumerate(question.options, 1)
        ),
    ]


def journey_figures(journey: JourneyState) -> str:
    rest = "taken" if journey.short_rests else "not yet taken"
    return (
        f"Difficulty {journey.difficulty}. Encounters: {journey.encounters_met} met, "
        f"{journey.encounters_left} to come.\nSupply Dice: {journey.supply_dice} (d{journey.supply_die}). "
        f"Focus Dice: {journey.focus_dice}. Short Rest: {rest}."
    )


def _waiting(status: Status) -> Page:
    return [*(day_page(status.draft) if status.draft else []), *_question(status.pending)]


@page_of.register
def status_page(status: Status | PlayerStatus) -> Page:
    facts: list[tuple[str, object]] = [
        ("Day", f"{status.day}: {status.date}{_hours(status)}"),
        ("Weather", f"{status.weather} ({status.severity.lower()})"),
        ("Place", _whereabouts(status)),
        ("Packs", f"{counted(status.supplies, 'supply', 'supplies')}, {status.water} water"),
        ("Purse", None if status.purse is None else money(round(100 * status.purse))),
    ]
    heading = title(status.party, f"in {status.world}")
    if not isinstance(status, Status):
        return [
            heading,
            facts_of(facts),
            _members(status.members),
            lost_warning(status),
            _roll_wanted(status),
        ]
    facts += [
        ("Doom", f"{status.doom}; this hex is {status.danger.lower()}"),
        ("Orders", status.orders),
        ("Real dice", status.real_dice),
        ("Journey", status.journey and journey_figures(status.journey)),
        ("Well to", status.well_leads_to),
        ("Others", [name for name in status.parties if name != status.party]),
        ("Seed", status.seed),
    ]
    return [heading, facts_of(facts), _members(status.members), lost_warning(status), *_waiting(status)]


def _in_brief(status: Status | PlayerStatus) -> Page:
    facts = [
        ("Now", f"Day {status.day}{_hours(status)}, at {_whereabouts(status)}"),
        (
            "Supplies",
            f"{status.supplies}; doom {status.doom}" if isinstance(status, Status) else status.supplies,
        ),
        ("Stress", [f"{m.name} {'dead' if m.condition == 'dead' else m.stress}" for m in status.members]),
    ]
    return [facts_of(facts), lost_warning(status)]


@page_of.register
def day_page(report: DayReport) -> Page:
    return [
        title(f"Day {report.day}", f"{report.party}, {report.date}"),
        Lines(report.aloud, "aloud", "Aloud"),
        Lines(report.tally, label="Tally"),
        Lines(report.gm, "secret", "GM   "),
    ]


def days_page(reports: Sequence[DayReport]) -> Page:
    """A run of quiet days is summed up by its last. `log` has them all."""
    page: Page = []
    for quiet, run in groupby(reports, lambda report: report.quiet):
        *earlier, last = days = list(run)
        if quiet and len(days) >= _FEWEST_SUMMED:
            page += [
                title(f"Days {earlier[0].day} to {earlier[-1].day}", last.party),
                Lines([f"{in_words(len(earlier)).capitalize()} days pass quietly."], "aloud", "Aloud"),
                Lines(earlier[-1].tally, label="Tally"),
            ]
            days = [last]
        page += [block for report in days for block in day_page(report)]
    return page


@page_of.register
def outcome_page(outcome: Outcome | PlayerOutcome) -> Page:
    days = days_page(outcome.days)
    if not isinstance(outcome, Outcome):
        nothing = Lines([] if days else ["The party notices nothing new."])
        return [
            *days,
            nothing,
            *_in_brief(outcome.status),
            _roll_wanted(outcome.status, "Play waits for the GM." * outcome.waiting),
        ]
    if outcome.pending:
        return [*days, Lines(outcome.notices), *_question(outcome.pending)]
    why = [text for stop, text in STOPS.items() if stop == outcome.stop and text]
    told = [*outcome.notices, *why] or ([] if days else [f"Done: {outcome.command}."])
    return [*days, Lines(told), *(_in_brief(outcome.status) if outcome.stop else [])]


@page_of.register
def moved_page(moved: Moved) -> Page:
    named = moved.commands[:_MOST_COMMANDS_NAMED]
    more = [f"and {len(moved.commands) - len(named)} more"] * (len(named) < len(moved.commands))
    return [
        Lines([f"{moved.how.capitalize()}: {command}" for command in named] + more),
        *_in_brief(moved.status),
        *_waiting(moved.status),
    ]


def sheet_text(one: Character) -> str:
    who = " ".join(filter(None, (f"Level {one.level}", one.species, one.class_)))
    lines = {
        "Scores": [f"{ability[:3].title()} {one.score(ability)}" for ability in ABILITIES],
        "Proficient": [*one.skills, *one.tools, *(f"{save[:3].title()} saves" for save in one.saves)],
        "Notes": "; ".join(tallied(one.extras)),
    }
    heading = f"{who}; {counted(one.max_hit_points, 'hit point')} at most, hit die d{one.hit_die_sides}"
    return "\n".join([heading, *(f"{label}: {cell(line)}" for label, line in lines.items() if line)])


@page_of.register
def party_page(party: PartyState) -> Page:
    lasts = f": {counted(party.supplies // party.daily_food, 'day')}" if party.daily_food else ""
    burden = ", so the party is encumbered" if party.load > party.capacity else ""
    return [
        title(party.name),
        _members(party.members),
        table_of_values(
            ("name", *_STATS, "backgrounds; gear"),
            [
                (
                    one.name,
                    *map(one.stat, _STATS),
                    "; ".join(filter(None, map(cell, (one.backgrounds, tallied(one.gear))))),
                )
                for one in party.sheets
            ],
        ),
        facts_of((one.name, sheet_text(one)) for one in party.sheets),
        table_of_values(
            ("animal", "kind", "rider", "stress", "lame"),
            [(a.name, a.kind, a.rider, a.stress, a.lame) for a in party.animals],
        ),
        table_of_values(
            ("vehicle", "kind", "drawn by"), [(v.name, v.kind, v.drawn_by) for v in party.vehicles]
        ),
        facts_of(
            [
                ("Supplies", f"{party.supplies}, at {party.daily_food} a day{lasts}"),
                ("Water", party.water),
                ("Load", f"{party.load} of {party.capacity} bulk{burden}"),
                ("Hope", party.hope),
                ("To sell", "; ".join(f"{name} ({gold:,} gp)" for name, gold in party.loot)),
                ("Aboard", party.ship),
            ]
        ),
    ]


@page_of.register
def route_page(route: Route) -> Page:
    stretches = [
        (biome or "unknown", danger, road, " ".join(leg.address for leg in legs))
        for (biome, danger, road), legs in groupby(route.legs, lambda leg: (leg.biome, leg.danger, leg.road))
    ]
    usual = f"about {route.usual_days} in {route.season.lower()}'s"
    cost = f"{route.miles} miles: {counted(route.days, 'day')} in fair weather, and {usual}"
    return [
        title(f"{route.addresses[0]} to {route.addresses[-1]}", f"the {route.by} way"),
        Lines(
            [f"{cost}.", f"Take {counted(route.supplies, 'supply', 'supplies')}: enough nine times in ten."]
        ),
        table_of_values(("land", "danger", "road", "hexes"), stretches),
    ]


def _odds(when: str, chance: int) -> str:
    return f"{when}: a chance of {chance} in 100." if chance else f"{when}: only if you call for one."


def _chances(rows: Sequence[Chance]) -> Table:
    return table_of_values(
        (f"d{rows[-1].highest if rows else 0}", "creature", "number", "CR", "AC", "hp", "lair"),
        [
            (
                "-".join(map(str, dict.fromkeys((row.lowest, row.highest)))),
                *(row.creature, row.number, rating(row.cr), row.ac, row.hp, row.lair),
            )
            for row in rows
        ],
    )


@page_of.register
def encounter_table_page(table: EncounterTable) -> Page:
    return [
        title(f"Encounters at {table.address}", f"{table.biome}, {table.danger}, {table.season}".lower()),
        Lines([_odds("By day", table.day_chance)]),
        _chances(table.day),
        Lines([_odds("By night", table.night_chance)]),
        _chances(table.night),
    ]


@page_of.register
def doom_page(doom: DoomOffers) -> Page:
    rows = [(offer.price, offer.complication, offer.effect) for offer in doom.offers]
    return [
        title(f"Doom: {doom.doom}", "what it can buy here"),
        table_of_values(("price", "name", "effect"), rows),
    ]

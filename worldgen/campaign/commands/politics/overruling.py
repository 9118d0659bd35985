"""The GM changes, adds, hurries or ends a faction, strikes out a piece of news, or sets the pace."""

from collections.abc import Callable
from typing import get_args

from msgspec.structs import replace

from travel import engine
from travel.errors import choose, fold
from travel.hexes import hex_at
from travel.rules.journey import JourneyRules
from travel.wording import capital
from worldgen.base import limits
from worldgen.base.decoding import spelling
from worldgen.base.errors import WorldgenError
from worldgen.campaign.commands.base import Run
from worldgen.campaign.commands.faction_records import AmendFaction
from worldgen.campaign.commands.politics.consequences import act_on
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.records import Entry, Remark
from worldgen.places.draws import Draws
from worldgen.rules.built_in import MATERIAL
from worldgen.society.country import spots_of
from worldgen.society.powers import deeds, schema, schemes, turns
from worldgen.society.powers.affairs import District
from worldgen.society.powers.course import MOST_STRENGTH, Course
from worldgen.society.powers.model import Faction, Locale, Pace, guarded, week_of
from worldgen.society.towns.casting import CORE, Casting

_LINES = ("name", "goal", "progress", "steps", "strength", "rival", "attitude")
_LONGEST_GOAL = 500
_MOST_STEPS, _OWN_STEPS, _MOST_FACTIONS = 24, 6, 40


def find_faction(present: CampaignState, typed: str, day: int) -> tuple[District, Faction]:
    """By its id, or any part of its name, its leader's or its seat's. Those that have ended come last."""
    affairs, key = present.affairs(), fold(typed)
    every = [
        (district, each)
        for district in present.districts_in_play()
        for each in district.factions(day).values()
    ]

    def words(pair: tuple[District, Faction], text: str) -> str:
        return affairs.words(pair[0], text)

    tests: list[Callable[[tuple[District, Faction]], bool]] = [
        lambda pair: key in (fold(pair[1].faction_id), fold(words(pair, pair[1].name))),
        lambda pair: not pair[1].ended and key in fold(words(pair, pair[1].name)),
        lambda pair: not pair[1].ended and key in fold(words(pair, f"{pair[1].leader} <@{pair[1].site_id}>")),
        lambda pair: key in fold(words(pair, pair[1].name)),
    ]
    for test in tests if key else ():
        if len(found := list(filter(test, every))) == 1:
            return found[0]
        if found:
            names = " or ".join(f"{words(pair, pair[1].name)} ({pair[1].faction_id})" for pair in found[:6])
            raise WorldgenError(f"That could be {names}. Give more of the name, or the id.")
    raise WorldgenError(f"There is no faction {typed!r} in the country that play has reached.")


def _number(text: str, what: str, least: int, most: int) -> int:
    return limits.whole_number(
        int(text) if text.strip().isdecimal() and len(text) < 9 else text, what, least, most
    )


def _set(run: Run, course: Course, faction: Faction, lines: dict[str, str]) -> Faction:
    if "name" in lines:
        faction = course.change(faction, name=guarded(limits.text(lines["name"], "The faction's name")))
    if "goal" in lines:
        goal = guarded(limits.text(lines["goal"], "The goal", _LONGEST_GOAL))
        faction = course.change(course.rest(faction, 0), goal=goal, steps=_OWN_STEPS)
    if "strength" in lines:
        faction = course.change(
            faction, strength=_number(lines["strength"], "The strength", 1, MOST_STRENGTH)
        )
    if lines.keys() & {"steps", "progress"}:
        if not faction.steps:
            raise WorldgenError("It has no clock just now. Give it a goal, or advance it.")
        steps = _number(lines.get("steps", str(faction.steps)), "The steps", 2, _MOST_STEPS)
        progress = _number(
            lines.get("progress", str(min(faction.progress, steps - 1))), "The progress", 0, steps - 1
        )
        faction = course.change(faction, steps=steps, progress=progress)
    if "rival" in lines:
        rival = find_faction(run.present, lines["rival"], course.day)[1]
        if rival.faction_id == faction.faction_id or rival.ended or rival.faction_id not in course.factions:
            raise WorldgenError("A rival must be another living faction of the same district.")
        faction = course.change(faction, rival=rival.faction_id)
    if "attitude" in lines:
        wanted = deeds.ATTITUDES.index(choose(lines["attitude"], deeds.ATTITUDES, "attitude"))
        now = deeds.ATTITUDES.index(deeds.attitude(faction, run.party.name))
        faction = deeds.feel(course, faction, run.party.name, wanted - now)
    return faction


def _seat(run: Run, order: AmendFaction) -> tuple[District, Locale]:
    """Any site will do, so the roster may have to take it in."""
    if order.at is None:
        raise WorldgenError("A new faction needs a seat. Name a site or a settlement.")
    row = run.present.world(MATERIAL).find_site(order.at).row(0, named=True)
    place = hex_at(row["col"], row["row"])
    district = run.present.affairs().at(place)
    if not district.roster.spare_names:
        raise WorldgenError(
            "No settlement lies in that district, so a faction would have nothing to do there."
        )
    locale = Locale(row["site_id"], "settlement" if row["rank"] else "lair", place, row["rank"])
    world, names = run.present.world(MATERIAL), {row["site_id"]: row["name"]}
    for spot in spots_of(world, world.sites.filter(site_id=row["site_id"])) if locale.rank else ():
        names |= {each.person_id: each.name for each in Casting(world, spot).core.values()}
    return district, district.take_in(locale, names, run.present.latest_day)


def _added(course: Course, kind: str, seat: Locale) -> Faction:
    if bool(schema.kinds()[kind].calling) != bool(seat.rank):
        raise WorldgenError(f"The seat of that kind is a {'wild site' if seat.rank else 'settlement'}.")
    if any(each.kind == "held" for each in course.marks_on(seat.locale_id)):
        raise WorldgenError("Another faction holds that site. Clear it, or end that faction, first.")
    if len(course.living) >= _MOST_FACTIONS:
        raise WorldgenError(f"A district has at most {_MOST_FACTIONS} factions.")
    faction = turns.add(
        course, kind, seat.locale_id, Draws(course.dice.stream("added", len(course.factions)))
    )
    if calling := schema.kinds()[kind].calling:
        person_id = f"{seat.locale_id}/{CORE.index(calling)}"
        faction = course.change(faction, person_id=person_id, leader=f"<@{person_id}>")
    return course.change(faction, name=faction.name.replace("<realm>", f"lordship of <@{seat.locale_id}>"))


def amend(run: Run, order: AmendFaction) -> Entry:
    present, lines = (
        run.present,
        {spelling(line, _LINES, "line of a faction"): text for line, text in order.set.items()},
    )
    steps = limits.whole_number(order.advance or int(order.doom), "The steps to advance", 0, _MOST_STEPS)
    if not (order.add or lines or steps or order.end):
        raise WorldgenError("Say what to do with the faction: set a line, advance it, or end it.")
    kind = order.add and choose(order.add, schema.kinds(), "kind of faction")
    if kind:
        (district, seat), found = _seat(run, order), None
        lines = ({"name": order.name} if order.name else {}) | lines
    else:
        district, found = find_faction(present, order.name, present.latest_day)
        seat = district.locale(found.site_id)
        if found.ended:
            raise WorldgenError(f"That faction ended on day {found.ended}. Undo that, or add another.")

    def change(course: Course) -> None:
        faction = _set(run, course, found or _added(course, kind or "", seat), lines)
        for step in range(steps):
            draws = Draws(
                course.dice.stream("hurried", faction.faction_id, course.day, len(course.news), step)
            )
            faction = faction if faction.steps else schemes.choose(course, course.rest(faction, 0), draws)
            if not faction.steps:
                raise WorldgenError("It can find nothing to do just now. Give it a goal.")
            faction = schemes.advance(course, faction, draws)
        if order.end:
            course.end(faction)
        state = (
            f"{faction.goal} ({faction.progress} of {faction.steps})"
            if faction.steps
            else "no scheme just now"
        )
        text = f"{faction.name}: {'ended' if order.end else state}."
        text = present.affairs().words(district, text)
        run.remarks.append(Remark("faction", (faction.faction_id,), capital(text)))

    act_on(run, MATERIAL, seat.place, change)
    return _paid_in_doom(run, steps) if order.doom else run.aside(run.party.plane)


def _paid_in_doom(run: Run, steps: int) -> Entry:
    present, party = run.present, run.party
    price = steps * present.rules.on(party.plane).section(JourneyRules).travel.complication_price
    if price > party.doom:
        raise WorldgenError(f"That takes {price} doom, and there is {party.doom}.")
    step = engine.deal(
        present.scene(party.name, party.plane), party, lambda turn: turn.doom(-price, "a faction's clock")
    )
    return run.keep(step, present.land(party.plane))


def set_pace(run: Run, typed: str) -> Entry:
    present, pace = run.present, choose(typed, get_args(Pace), "pace")
    terms, day = present.affairs().archive.terms, present.latest_day
    paces = (*(each for each in terms.paces if each[0] < day), (day, pace))
    present.set_terms(replace(terms, paces=paces))
    run.remarks = [Remark("pace", (pace,), f"From day {day} on, the world's pace is {pace}.")]
    return run.aside(run.party.plane)


def strike(run: Run, typed: str) -> Entry:
    """The marks that it left go, and those that it lifted come back. A party that has heard it remembers."""
    present, today, day = run.present, run.present.latest_day, typed.strip().partition(".")[0]
    when = int(day) if day.isdecimal() and len(day) < 9 and int(day) <= today else 0
    district = present.affairs().at(run.party.position)
    item = next((each for each in district.news(when, when) if each.news_id == typed.strip()), None)
    if item is None:
        raise WorldgenError(
            f"The party's district has had no news {typed!r}. `news` gives each item's number."
        )
    if item.kind not in ("sign", *schema.schemes()) and not item.kind.startswith("no longer"):
        raise WorldgenError("Only a faction's own doings can be struck out. Undo that, or amend the faction.")

    def undo(course: Course) -> None:
        made = (item.locale_id, item.faction_id, item.day)
        course.lift(
            each
            for each in course.marks_on(item.locale_id)
            if (each.locale_id, each.faction_id, each.since) == made
        )
        lifted = (
            each
            for each in item.lifted
            if each.holds_on(course.day) and not course.factions[each.faction_id].ended
        )
        course.marks += [replace(each, since=course.day) for each in lifted]

    district.keep_up(today)
    act_on(run, MATERIAL, run.party.position, undo)
    week = district.week(week_of(item.day))
    district.amend(replace(week, news=tuple(each for each in week.news if each != item)))
    text = present.affairs().words(district, item.text)
    run.remarks.append(Remark("struck", (item.news_id,), f"This did not happen: {text}"))
    return run.aside(run.party.plane)

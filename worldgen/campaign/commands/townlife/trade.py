"""Buying from a settlement's shops, and selling treasure there."""

import itertools
from collections.abc import Callable, Iterator

from travel import commands as cmd
from travel import engine
from travel.errors import choose, fold
from travel.events import Recounted
from travel.hexes import offsets_within
from travel.party.purse import pay
from travel.rules.journey import JourneyRules
from travel.sheets import Animal, Character
from travel.turn import Turn
from travel.wording import listed
from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.campaign.beliefs import reveal
from worldgen.campaign.commands.base import Run
from worldgen.campaign.commands.townlife.ledger import Ledger
from worldgen.campaign.commands.townlife.meeting import deal, ledger_for, note
from worldgen.campaign.store.records import Entry
from worldgen.society.towns.casting import Casting
from worldgen.society.towns.model import Shop, Ware
from worldgen.society.towns.prices import MOST_PAID, price_of

_LORE_REACH = 8
_MOST_AT_ONCE = {"supplies": limits.AMOUNT, "service": 1000, "gear": 20, "animal": 20}
"""Anything else is bought one at a time."""


def _one_of(typed: str, names: list[str], what: str) -> str:
    partly = [name for name in dict.fromkeys(names) if fold(typed) in fold(name)]
    return (
        partly[0]
        if len(partly) == 1 and typed.strip()
        else choose(typed, dict.fromkeys(partly or names), what)
    )


def buy(run: Run, typed: str, count: int, shop_name: str | None, who: str | None) -> Iterator[Entry]:
    ledger, party = ledger_for(run), run.party
    site = ledger.settlement()
    town, season = ledger.society.town(site.site_id), run.present.sky(party.plane).date(party.day).season
    prices = ledger.society.world.rules.section(JourneyRules).prices
    market = ledger.society.market(ledger.society.spot(site.site_id))
    shops: list[Shop] = [ledger.find("shop", shop_name, site.site_id)] if shop_name else list(town.shops)
    offers = [
        (price, shop, ware)
        for shop in shops
        for ware in shop.wares
        if (price := price_of(ware, prices, site.rank, season, market, town.favour.get(party.name, 0)))
        is not None
    ]
    name = _one_of(typed, [ware.name for _, _, ware in offers], "ware on sale here")
    price, shop, ware = min((each for each in offers if each[2].name == name), key=lambda each: each[0])
    limits.whole_number(count, f"The number of {name}", 1, _MOST_AT_ONCE.get(ware.gives, 1))
    ledger.change("shop", shop)
    note(ledger, shop)
    note(ledger, ledger.find("person", shop.person_id, site.site_id))
    members = [member.name for member in party.living]
    if not members:
        raise WorldgenError("Nobody in the party is alive to buy it.")
    character = choose(who, members, "character") if who else members[0]
    what = f"{count} of {name}" if count > 1 else name

    def bargain(turn: Turn) -> None:
        turn.emit(Recounted("bought", f"At {shop.name}: {what}." + f" {ware.text}." * bool(ware.text)))
        # The rules of travel charge for these two themselves.
        pay(turn, price * count * (ware.gives not in ("supplies", "passage")), "it")
        if ware.gives == "healing":
            _heal(turn, character if who else None)
        elif ware.gives == "lore":
            _tell_of_a_site(ledger, turn)

    yield deal(run, bargain)
    if order := _ORDERS.get(ware.gives):
        scene, land = run.present.scene(party.name, party.plane), run.present.land(party.plane)
        for step in engine.play(scene, run.party, order(ledger, ware, count, character)):
            yield run.keep(step, land)


def _heal(turn: Turn, who: str | None) -> None:
    """The one named, or else the worst hurt."""
    hurt = [member for member in turn.party.living if who in (None, member.name)]
    member = max(hurt, key=lambda member: member.sheet.max_hit_points - member.hit_points)
    member.hit_points, member.sick_days = member.sheet.max_hit_points, 0
    turn.emit(Recounted("healed", f"{member.name} is well again.", who=member.name))


def _tell_of_a_site(ledger: Ledger, turn: Turn) -> None:
    """The nearest that the party has not found."""
    memory, land = ledger.present.memory(turn.party.name, ledger.plane), ledger.present.land(ledger.plane)
    for place in (turn.party.position + step for step in offsets_within(_LORE_REACH)):
        for site in land.sites(place) if land.ground(place) else ():
            if not site.rank and site.site_id not in memory.known.sites:
                reveal(memory, land, place, turn.party.day, site, tales=False)
                told = f"You are shown where {site.name} lies, and told of it. {land.entry(site)['approach']}"
                spot = ledger.society.spot(site.site_id)
                for annal in ledger.society.annals.of_site(spot, ledger.society.country.inside(spot))[:1]:
                    told += f" The annals say: '{annal.text}'"
                return turn.emit(
                    Recounted("lore", told, f"It is at {land.address(place)}, and now on their map.")
                )
    raise WorldgenError("Nobody here knows of a place that the party does not.")


def _unused(stem: str, taken: list[str]) -> Iterator[str]:
    names = (f"{stem} {number}" if number > 1 else stem for number in itertools.count(1))
    return (name for name in names if fold(name) not in map(fold, taken))


def _animals(ledger: Ledger, ware: Ware, count: int, who: str) -> cmd.Command:
    names = itertools.islice(_unused(ware.item, list(ledger.party.names)), count)
    return cmd.Join(animals=tuple(Animal(name, ware.item) for name in names))


def _hireling(ledger: Ledger, ware: Ware, count: int, who: str) -> cmd.Command:
    party, society = ledger.party, ledger.society
    casting = Casting(
        society.world, society.spot(ledger.settlement().site_id), "hired", party.day, len(party.members)
    )
    casting.used.update(party.names, (each.name for each in society.town(casting.spot.site_id).people))
    return cmd.Join(
        (Character(casting.name(), backgrounds=(ware.item,), extras=(f"Hired on day {party.day}",)),)
    )


_ORDERS: dict[str, Callable[[Ledger, Ware, int, str], cmd.Command]] = {
    "supplies": lambda ledger, ware, count, who: cmd.Buy(count),
    "gear": lambda ledger, ware, count, who: cmd.SetCharacter(who, gear=(ware.item,) * count),
    "passage": lambda ledger, ware, count, who: cmd.Board(ware.item),
    "animal": _animals,
    "hireling": _hireling,
}


def sell(run: Run, typed: str | None) -> Entry:
    site, party = ledger_for(run).settlement(), run.party
    if party.purse is None:
        raise WorldgenError(f"{party.name} keeps no purse. Give it one with overrule --purse.")
    if not party.loot:
        raise WorldgenError(
            f"{party.name} has nothing to sell. Treasure that is marked as taken can be sold."
        )
    name, most = typed and _one_of(typed, [name for name, _ in party.loot], "treasure"), MOST_PAID[site.rank]
    offered = [each for each in party.loot if name in (None, each[0])]
    dear = [each for each in offered if most is not None and each[1] > most]
    too_dear = f"Nobody in {site.name} can pay over {most or 0:,} gp for one thing. Try a larger place for: "
    too_dear += listed([name for name, _ in dear]) + "." if dear else ""
    if dear == offered:
        raise WorldgenError(too_dear)
    run.advice += [too_dear] * bool(dear)
    sold = [each for each in offered if each not in dear]

    def bargain(turn: Turn) -> None:
        turn.party.loot = tuple(each for each in party.loot if each not in sold)
        for name, gold in sold:
            pay(turn, -100 * gold, name[:1].lower() + name[1:])

    return deal(run, bargain)

"""Puts a party's state into the records that users see."""

from msgspec import convert

from travel import engine
from travel.party.load import burden, daily_food, is_lame
from travel.rules.journey import JourneyRules
from travel.state import HOUR, AskedRoll, Member, Party
from travel.turn import prompt
from worldgen.campaign.drafts import drafts
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.export_notes import ExportNotes
from worldgen.grid.addresses import address_of
from worldgen.views import secrecy
from worldgen.views.reports import day_reports
from worldgen.views.results import JourneyState, Mount, PartyState, Status, Wagon
from worldgen.views.secrecy import OpenRoll, Traveller


def status_of(present: CampaignState, party: Party) -> Status:
    land, sky = present.land(party.plane), present.sky(party.plane)
    ground = party.today.dawned_on if party.today else land.ground(party.position)
    weather = sky.on(party.day, ground.zone if ground else "")
    found = present.memory(party.name, party.plane).known.sites
    known = [site for site in land.sites(party.position) if site.site_id in found]
    within = party.inside and party.inside.site_id
    return Status(
        world=present.world(present.home).name,
        seed=land.world.seed,
        party=party.name,
        plane=party.plane,
        day=party.day,
        date=str(sky.date(party.day)),
        weather=weather.name,
        severity=weather.severity,
        hex_id=land.value("hex_id", party.position),
        address=address_of(party.position),
        believed_address=address_of(party.believed),
        biome=land.value("biome", party.position),
        danger=land.value("danger", party.position),
        place=max(known, key=lambda site: (site.site_id == within, site.rank)).name if known else None,
        room=party.inside.room if party.inside else None,
        lost=party.lost,
        disoriented=party.disoriented,
        roll_wanted=_open_roll(present, party),
        hours_left=-(-party.today.time // HOUR) if party.today else None,
        real_dice=party.dice,
        purse=None if party.purse is None else party.purse / 100,
        supplies=party.supplies,
        water=party.water,
        doom=party.doom,
        members=[_traveller(member) for member in party.members],
        orders=_orders(party),
        journey=convert(party.journey, JourneyState | None, from_attributes=True),
        pending=party.pending.question if party.pending else None,
        draft=next(iter(day_reports(drafts(present, party), land.world.start_date, remarks=False)), None),
        well_leads_to=present.wells_lead_to(party) or (),
        parties=present.party_names,
        stale=sorted(
            {folder.split("/")[0] for folder in ExportNotes(present.save).older_than(present.history.head)}
        ),
    )


def open_rolls(present: CampaignState, party: Party) -> list[AskedRoll]:
    waiting = party.pending and engine.draft(present.scene(party.name, party.plane), party).party.pending
    return [roll for roll in waiting.question.rolls if roll.public] if waiting else []


def _open_roll(present: CampaignState, party: Party) -> OpenRoll | None:
    if rolls := open_rolls(present, party):
        return OpenRoll(prompt(rolls), rolls[0].who, rolls[0].count, rolls[0].sides)
    return None


def party_state(present: CampaignState, party: Party) -> PartyState:
    rules = present.rules.on(party.plane).section(JourneyRules)
    load, capacity = burden(rules, party)
    return PartyState(
        name=party.name,
        members=[_traveller(member) for member in party.members],
        sheets=[secrecy.sheet(member.sheet) for member in party.members],
        animals=[
            Mount(one.name, one.sheet.kind, one.rider, one.stress, is_lame(rules, one.stress, one.lame_days))
            for one in party.animals
        ],
        vehicles=[Wagon(one.name, one.kind, one.drawn_by) for one in party.vehicles],
        ship=party.ship,
        supplies=party.supplies,
        water=party.water,
        daily_food=daily_food(rules, party),
        load=load,
        capacity=capacity,
        hope=party.hope,
        loot=list(party.loot),
    )


def _traveller(member: Member) -> Traveller:
    conditions = {"dead": member.dead, "unconscious": member.unconscious, "sick": member.sick_days}
    condition = next((name for name, holds in conditions.items() if holds), "")
    return Traveller(
        member.name, member.stress, member.exhaustion, member.hit_points, member.afflictions, condition
    )


def _orders(party: Party) -> str:
    orders = party.orders
    if orders and orders.goal is not None:
        via = f" by way of {', '.join(map(address_of, orders.via))}" if orders.via else ""
        return f"to {address_of(orders.goal)}{via}"
    return f"heading {orders.direction}" if orders and orders.direction else ""

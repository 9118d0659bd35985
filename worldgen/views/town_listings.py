"""Answers to questions about people, shops and jobs."""

from exports.document.model import Heading, Lines, Page, title
from travel.state import Party
from worldgen.campaign.commands.townlife.ledger import LISTS, Ledger
from worldgen.campaign.state import CampaignState
from worldgen.views.journal import journal_page, notes_of
from worldgen.views.results import Listing
from worldgen.views.town_pages import Settlement


def from_the_journal(present: CampaignState, party: Party, what: str) -> Listing:
    notes = notes_of(present.memory(party.name, party.plane), [LISTS[what].capitalize()])
    return Listing(notes, journal_page(notes) or [Lines([f"The journal has no {LISTS[what]} yet."])])


def for_the_gm(present: CampaignState, party: Party, what: str, name: str | None, at: object) -> Listing:
    ledger, season = Ledger(present, party, party.plane), present.sky(party.plane).date(party.day).season

    def settlement(site_id: str) -> Settlement:
        return Settlement.of(ledger.society, site_id, season, party.name)

    if name is not None:
        record = ledger.find(what, str(name), at)
        return Listing([record], [getattr(settlement(record.site_id), what)(record)])
    if what == "job" and at is None:
        away = [
            job
            for job in ledger.all_jobs()
            if (job.state, job.party) == ("taken", party.name) and job.site_id not in ledger.here()
        ]
        taken: Page = [Heading(2, "Taken elsewhere")] * bool(away) + [
            settlement(job.site_id).job(job) for job in away if job.site_id in ledger.society.site_names
        ]
        here = (
            for_the_gm(present, party, what, None, ledger.settlement().site_id)
            if ledger.here()
            else Listing([], [])
        )
        return Listing(
            here.rows + away, here.page + taken or [Lines(["The party has no job, and is in no settlement."])]
        )
    site = ledger.settlement(at)
    place = settlement(site.site_id)
    page = (
        place.board()[1:] if what == "job" else [place.roll_call() if what == "person" else place.shop_list()]
    )
    return Listing(list(getattr(place.town, LISTS[what])), [title(site.name, LISTS[what]), *page])

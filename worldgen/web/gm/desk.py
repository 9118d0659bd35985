"""All that the GM's pages draw on, during one look at the save."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from exports.picture.framing import bounds
from travel.rules.journey import JourneyRules
from travel.state import Party
from travel.surroundings import Site
from worldgen.campaign.commands.townlife.ledger import Ledger
from worldgen.campaign.state import CampaignState
from worldgen.model.world import WorldData
from worldgen.rules.sections.land import LandRules
from worldgen.views.gm_outlook import GmOutlook
from worldgen.views.lately import Lately
from worldgen.views.results import Status
from worldgen.views.status import status_of
from worldgen.views.world_view import gm_view
from worldgen.web.company import Company
from worldgen.web.game import Game
from worldgen.web.leaves import Binder
from worldgen.web.sheets import Sheet


@dataclass
class Desk:
    game: Game
    present: CampaignState
    party: Party
    company: Company
    link_for: Callable[[str], str]
    """Gives a party's link."""

    @cached_property
    def eyes(self) -> GmOutlook:
        return GmOutlook(self.present, self.party, self.party.plane)

    @cached_property
    def status(self) -> Status:
        return status_of(self.present, self.party)

    @cached_property
    def lately(self) -> Lately:
        return Lately(self.present, self.party)

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.present, self.party, self.party.plane)

    @cached_property
    def world(self) -> WorldData:
        return self.present.world(self.party.plane)

    @property
    def rules(self) -> JourneyRules:
        return self.world.rules.section(JourneyRules)

    @property
    def land_rules(self) -> LandRules:
        return self.world.rules.section(LandRules)

    @cached_property
    def sites_here(self) -> tuple[Site, ...]:
        return self.present.land(self.party.plane).sites(self.party.position)

    def is_here(self, site_id: str) -> bool:
        return any(site.site_id == site_id for site in self.sites_here)

    def is_known(self, site_id: str) -> bool:
        return site_id in self.eyes.memory.known.sites

    @property
    def names(self) -> list[str]:
        return [member.name for member in self.party.living]

    @property
    def sheet(self) -> Sheet:
        """It lasts until the land is edited."""
        plane = self.party.plane

        def make() -> Sheet:
            view = gm_view(self.world, False)
            return Sheet(view, plane, bounds(view.hexes), bounds(view.hexes))

        return self.present.blobs.keep(("sheet", plane), self.present.land(plane), make)


page = Binder[Desk](str)

from .api.campaign import Campaign as Campaign
from .api.journey_methods import Plan as Plan
from .api.new_worlds import contact_sheet as contact_sheet
from .api.new_worlds import generate as generate
from .api.world import World as World
from .base.errors import WorldgenError as WorldgenError
from .campaign.replay.playback import ReplayMismatch as ReplayMismatch
from .campaign.replay.playback import assert_replay as assert_replay
from .campaign.replay.playback import update_replay as update_replay
from .campaign.replay.playback import verify_replay as verify_replay
from .campaign.store.errors import DamagedSave as DamagedSave
from .campaign.store.errors import LostRace as LostRace
from .campaign.store.errors import NewerSave as NewerSave
from .campaign.store.errors import NotASave as NotASave
from .campaign.store.errors import SaveError as SaveError
from .rules.book import Rules as Rules

__version__: str

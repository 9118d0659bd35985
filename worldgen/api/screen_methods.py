"""The GM's screen, served from a campaign."""

from worldgen.api.core import Base


class Screen(Base):
    pass

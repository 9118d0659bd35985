"""The GM's screen, served from a campaign."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from worldgen.api.core import Base
from worldgen.base import limits

if TYPE_CHECKING:
    from worldgen.web.game import Game
    from worldgen.web.serving import Server


class Screen(Base):
    def serve(self, port: int | None = None, *, share: bool = False, height: int = 720) -> Server:
        """Start the GM's screen and the players' page, and return at once. A notebook shows it inline.

        The result has the links, `gm` and `players`, and `close`. Port 0 is any that is free. With `share`,
        other machines on the local network can open the links.

        >>> with wg.Campaign(wg.generate(seed=42)).serve(port=0) as screen:
        ...     screen.gm.startswith("http://127.0.0.1:")
        True
        """
        from worldgen.web.serving import Server

        tall = limits.whole_number(height, "The height", 200, 5000)
        return Server(cast("Game", self), port=port, share=share, height=tall)

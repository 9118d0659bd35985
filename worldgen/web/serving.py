"""Runs the site on a thread of its own."""

import asyncio
import os
import socket
from threading import Thread
from typing import Self

import ifaddr
import uvicorn

from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.web.app import Site
from worldgen.web.game import Founder, Game
from worldgen.web.widgets import tag

USUAL_PORT = 8642
_THIS_MACHINE, _ALL_NETWORKS = "127.0.0.1", "0.0.0.0"
_PORTS_TO_TRY = 20
_HOME_NETWORKS = ("192.168.", "10.", "172.")


def local_addresses() -> list[str]:
    """This machine's on its networks, the likeliest to be the home's first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in found if not ip.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda ip: [not ip.startswith(start) for start in _HOME_NETWORKS])


def _listener(host: str, port: int | None) -> socket.socket:
    """With no port, the first that is free from the usual one on, so that a restart finds the same."""
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY) if port is None else [port]
    for each in ports:
        try:
            listener = socket.create_server((host, limits.whole_number(each, "The port", 0, 65535)))
        except OSError as error:
            reason = os.strerror(error.errno or 0)
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise WorldgenError(f"Cannot listen on port {ports[0]}: {reason}. Choose another.")


class Server:
    """The screen, being served. A notebook shows it. It runs until `close` or the program's end."""

    def __init__(
        self,
        game: Game | None,
        founder: Founder | None = None,
        *,
        port: int | None = None,
        share: bool = False,
        height: int | None = None,
    ) -> None:
        """Only with a `height` may it be shown inside another page."""
        addresses = local_addresses() if share else []
        if share and not addresses:
            raise WorldgenError("This machine is on no network, so the screen cannot be shared.")
        self._height, self._listener = height, _listener(_ALL_NETWORKS if share else _THIS_MACHINE, port)
        self.port: int = self._listener.getsockname()[1]
        self._site = Site(game, founder, f"http://{[*addresses, _THIS_MACHINE][0]}:{self.port}")
        names = [socket.gethostname().lower() + ending for ending in ("", ".local")] if share else []
        app = self._site.app({_THIS_MACHINE, "localhost", *addresses, *names}, framed=height is not None)
        self._server = uvicorn.Server(
            uvicorn.Config(
                app,
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                proxy_headers=False,
                server_header=False,
                date_header=False,
                limit_concurrency=500,
                timeout_graceful_shutdown=2,
            )
        )
        self._thread = Thread(target=lambda: asyncio.run(self._run()), name="worldgen screen", daemon=True)
        self._thread.start()

    async def _run(self) -> None:
        await asyncio.gather(self._server.serve([self._listener]), self._site.watch())

    @property
    def gm(self) -> str:
        """The GM's link. Whoever has it sees and changes everything."""
        return f"http://{_THIS_MACHINE}:{self.port}{self._site.keys.path(None)}"

    @property
    def links(self) -> dict[str, str]:
        """Each party's link, by its name."""
        table = self._site.table
        return {name: self._site.link(name) for name in table.game.parties} if table else {}

    @property
    def players(self) -> str | None:
        """The first party's link; None until there is a campaign."""
        return next(iter(self.links.values()), None)

    def wait(self) -> None:
        """Until it is closed, or the program is interrupted."""
        while self._thread.is_alive():
            # On Windows, only a wait that ends lets Ctrl+C in.
            self._thread.join(0.5)

    def close(self) -> None:
        self._site.closing = self._server.should_exit = True
        self._thread.join()
        self._listener.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Screen at {self.gm}>"

    def _repr_html_(self) -> str:
        size = f"width:100%;height:{self._height}px;border:0"
        opener = tag("a", "Open the screen in a tab of its own", href=self.gm, target="_blank")
        return str(tag("iframe", src=self.gm, title="The GM's screen", style=size) + opener)

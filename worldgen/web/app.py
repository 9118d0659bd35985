"""The routes. Each lies below a link's token, which says whose seat it is."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from exports.atlas import client
from exports.atlas.chart import scenery_png, symbol_png
from exports.atlas.colourings import colourable, tint
from exports.atlas.tiles import SCALES, Tile
from exports.document.html import render
from worldgen.base.errors import PlainRefusal, WorldgenError
from worldgen.web import lobby, orders
from worldgen.web.game import Founder, Game
from worldgen.web.gm import seat
from worldgen.web.guard import Guard, body_of
from worldgen.web.keys import Keys
from worldgen.web.leaves import Wish
from worldgen.web.sheets import Sheet, Stamped, theme_of
from worldgen.web.table import Table

_Body = TypeVar("_Body")
_Handler = Callable[[Request, str | None], Awaitable[Response]]
"""It is given the party whose link was used, or None for the GM's."""

PATIENCE_SECONDS = 25
GM_BYTES, PLAYERS_BYTES = 1_000_000, 4_000
_WATCH_SECONDS = 0.15
_FURTHEST_TILE = 10_000
_NO_LINK = (
    "This link does not open the screen. Use the one that `worldgen serve` printed, or ask the GM for yours."
)
_WITHHELD = "That cannot be done just now. Ask the GM."
_CACHED = {"Cache-Control": "private, max-age=3600"}


class Following(msgspec.Struct):
    wish: Wish = Wish()
    have: dict[str, str] = {}
    """The stamp of each part that the browser holds."""

    def news_in(self, parts: dict[str, Stamped]) -> dict[str, Stamped]:
        return {name: part for name, part in parts.items() if self.have.get(name) != part.stamp}


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


async def _read(request: Request, who: str | None, kind: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(await body_of(request, PLAYERS_BYTES if who else GM_BYTES), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, ClientDisconnect):
        raise HTTPException(400, "That request cannot be read.") from None


async def _gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


class Site:
    def __init__(self, game: Game | None, founder: Founder | None, address: str) -> None:
        """`address` is where the players' links lead, such as "http://192.168.1.5:8642"."""
        self.keys, self._address, self._founder = Keys(game.folder if game else None), address, founder
        self.table = Table(game, self.link) if game else None
        self.closing = False
        self._founding = asyncio.Lock()

    def link(self, party: str) -> str:
        return self._address + self.keys.path(party)

    def app(self, hosts: Collection[str], framed: bool = False) -> ASGIApp:
        both: dict[str, _Handler] = {
            "GET ": self._shell,
            "GET screen.js": self._script,
            "GET screen.css": self._style,
            "GET font/{face}": self._font,
            "GET tile/{scale:int}/{across}/{down}": self._tile,
            "GET symbol": self._symbol,
            "GET scenery": self._scenery,
            "GET tint/{column}": self._tint,
            "POST follow": self._follow,
            "POST do": self._do,
        }
        gm = both | {"GET index": self._index, "GET odds": self._odds, "GET preview/{seed}": self._preview}
        self.routes = [
            Route(f"/{role}/{{token}}/{path}", self._behind(role, handler), methods=[method])
            for role, handlers in {"gm": gm, "party": both}.items()
            for name, handler in handlers.items()
            for method, path in [name.split(" ")]
        ]
        app = Starlette(
            routes=self.routes, exception_handlers={404: lambda *_: PlainTextResponse(_NO_LINK, 404)}
        )
        return Guard(app, hosts, self.keys.path(None), framed)

    async def _seat(self, role: str, token: str) -> str | None:
        table = self.table
        parties = await run_in_threadpool(lambda: table.game.parties) if table and role == "party" else []
        for who in [None] if role == "gm" else parties:
            if self.keys.opens(token, who):
                return who
        raise HTTPException(403, _NO_LINK)

    def _behind(self, role: str, handler: _Handler) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            try:
                return await handler(request, await self._seat(role, request.path_params["token"]))
            except WorldgenError as error:
                shown = role == "gm" or isinstance(error, PlainRefusal)
                return PlainTextResponse((str(error) if shown else _WITHHELD).encode(errors="replace"), 409)

        return answer

    @property
    def _playing(self) -> Table:
        if self.table is None:
            raise PlainRefusal("There is no campaign yet.")
        return self.table

    async def _shell(self, request: Request, who: str | None) -> Response:
        if self.table is None:
            return HTMLResponse(render("atlas/lobby.html", body=await run_in_threadpool(lobby.lobby)))
        role = "players" if who else "gm"
        return HTMLResponse(render("atlas/shell.html", title="worldgen", subtitle="", role=role))

    async def _script(self, request: Request, who: str | None) -> Response:
        entry = "served" if self.table else "lobby"
        return Response(client.script(f"worldgen/web/client/{entry}.js"), media_type="text/javascript")

    async def _style(self, request: Request, who: str | None) -> Response:
        return Response(
            client.style("font/{}".format, "worldgen/web/client/controls.css"), media_type="text/css"
        )

    async def _font(self, request: Request, who: str | None) -> Response:
        if (face := request.path_params["face"]) not in client.FACES:
            raise HTTPException(404)
        return Response(client.font(face), headers=_CACHED, media_type="font/ttf")

    def _sheet(self, request: Request, who: str | None) -> tuple[Sheet, str]:
        """With the theme to draw it in."""
        query = request.query_params
        return self._playing.sheet(who, query.get("party")), theme_of("dark" in query)

    async def _tile(self, request: Request, who: str | None) -> Response:
        def paint() -> Response:
            sheet, theme = self._sheet(request, who)
            try:
                scale, across, down = (int(request.path_params[name]) for name in ("scale", "across", "down"))
            except ValueError:
                raise HTTPException(404) from None
            tile, known = Tile(scale, across, down, theme), max(abs(across), abs(down)) < _FURTHEST_TILE
            if not (known and scale in SCALES and (area := tile.area(sheet.bounds))):
                raise HTTPException(404)
            if (stamp := sheet.stamp_of(tile, area)) == request.query_params.get("had"):
                return Response(status_code=204)
            jpeg = self._playing.easel.painted(sheet, tile, area)
            return Response(jpeg, headers={"Stamp": stamp}, media_type="image/jpeg")

        return await run_in_threadpool(paint)

    async def _symbol(self, request: Request, who: str | None) -> Response:
        query = request.query_params
        art = await run_in_threadpool(
            symbol_png, query.get("art", ""), theme_of("dark" in query), "hidden" in query
        )
        return Response(art, headers=_CACHED, media_type="image/png")

    async def _scenery(self, request: Request, who: str | None) -> Response:
        sheet, _ = await run_in_threadpool(self._sheet, request, who)
        if (look := sheet.view.looks.get(request.query_params.get("biome", ""))) is None:
            raise HTTPException(404)
        return Response(await run_in_threadpool(scenery_png, look), headers=_CACHED, media_type="image/png")

    async def _tint(self, request: Request, who: str | None) -> Response:
        def colours() -> object:
            (sheet, theme), column = self._sheet(request, who), request.path_params["column"]
            if who is None and column == seat.FOG:
                return self._at_the_desk(request, seat.fog)
            if column not in colourable(sheet.view):
                raise HTTPException(404)
            return tint(sheet.view, sheet.bounds, column, theme)

        return _json(await run_in_threadpool(colours))

    def _at_the_desk(self, request: Request, question: Callable[[Any], object]) -> object:
        table, party = self._playing, request.query_params.get("party")
        return table.game._look(lambda present: question(table.desk(present, party)))

    async def _index(self, request: Request, who: str | None) -> Response:
        return _json(await run_in_threadpool(self._at_the_desk, request, seat.index))

    async def _odds(self, request: Request, who: str | None) -> Response:
        query = request.query_params
        trip = query.get("to", ""), query.getlist("via"), query.get("route", "quickest"), query.get("party")
        return PlainTextResponse(await run_in_threadpool(seat.odds, self._playing.game, *trip))

    async def _preview(self, request: Request, who: str | None) -> Response:
        if self._founder is None:
            raise HTTPException(404)
        picture = await run_in_threadpool(lobby.preview, self._founder, request.path_params["seed"])
        return Response(picture, headers=_CACHED, media_type="image/jpeg")

    async def _follow(self, request: Request, who: str | None) -> Response:
        """Answers with the parts that differ from the browser's, as soon as any does."""
        table, asked = self._playing, await _read(request, who, Following)
        wish = msgspec.structs.replace(asked.wish, party=None) if who else asked.wish
        # The time at which this ends does not depend on whether anything has happened meanwhile.
        over = asyncio.create_task(asyncio.wait_for(_gone(request), PATIENCE_SECONDS))
        try:
            while not over.done() and not self.closing:
                changed = table.changed
                news = asked.news_in(await run_in_threadpool(table.parts, who, wish))
                if not news or "chart" not in asked.have:
                    await table.after_the_rush()
                    news |= asked.news_in(await run_in_threadpool(table.map_parts, who, wish))
                if news:
                    return _json(news)
                woken = asyncio.create_task(changed.wait())
                await asyncio.wait([over, woken], return_when=asyncio.FIRST_COMPLETED)
                woken.cancel()
            return Response(status_code=204)
        finally:
            over.cancel()
            with suppress(asyncio.CancelledError, TimeoutError):
                await over

    async def _do(self, request: Request, who: str | None) -> Response:
        given = await _read(request, who, orders.Order)
        if who is None and given.order.get("command") == "found":
            return await self._found(given.order)
        table = self._playing
        try:
            if who is None:
                return _json(await run_in_threadpool(orders.for_the_gm, table, given))
            return _json(await run_in_threadpool(orders.for_the_players, table, who, given.order))
        finally:
            await table.look_for_changes(anyway=True)

    async def _found(self, order: dict[str, Any]) -> Response:
        async with self._founding:
            if self.table is None and self._founder:
                game = await run_in_threadpool(lobby.found, self._founder, order)
                if game.folder:
                    self.keys.keep_in(game.folder)
                self.table = Table(game, self.link)
        return _json([])

    async def watch(self) -> None:
        if self.table:
            # The browser takes a moment to start, and the map can be made ready meanwhile.
            with suppress(WorldgenError):
                await run_in_threadpool(self.table.map_parts, None, Wish())
        while not self.closing:
            await asyncio.sleep(_WATCH_SECONDS)
            if self.table:
                await self.table.look_for_changes()
        if self.table:
            self.table.announce()

"""A campaign's pictures, files and forecasts, all of which other parts of the program make."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from travel.hexes import Hex, hex_at
from worldgen.api.folders import players_folder
from worldgen.api.question_methods import Questions
from worldgen.api.world import drawn_plan
from worldgen.base.arguments import Place, Progress, waypoints
from worldgen.base.errors import PlainRefusal, WorldgenError, user_errors
from worldgen.base.paths import PathLike, as_path
from worldgen.campaign.hearsay import place_as_told
from worldgen.campaign.state import CampaignState
from worldgen.grid.addresses import parse_address
from worldgen.model.locating import placed_options

if TYPE_CHECKING:
    from exports.atlas import Atlas
    from exports.canvas.image import Picture
    from exports.picture.animation import Animation
    from exports.picture.drawing import MapPicture
    from exports.plans.drawing import PlanPicture
    from exports.view import View
    from worldgen.forecast.plans import Plans
    from worldgen.forecast.result import Forecast
    from worldgen.forecast.sandbox import Sandbox


class Outputs(Questions):
    def view(
        self, *, player: bool = False, plane: str | None = None, party: str | None = None, prose: bool = True
    ) -> View:
        """The frames from which every picture and file is made: the GM's, or with `player` a party's."""
        return self._view_with({}, player, plane, party, prose)[0]

    def _view_with(
        self, options: dict[str, Any], player: bool, plane: str | None, party: str | None, prose: bool
    ) -> tuple[View, dict[str, Any]]:
        return self._ask(
            lambda eyes: (eyes.view(prose), placed_options(eyes.locate, options)), player, party, plane
        )

    @user_errors()
    def map(
        self, *, player: bool = False, plane: str | None = None, party: str | None = None, **options: Any
    ) -> MapPicture | PlanPicture:
        """The map with its trails, or with `player` the party's own. The options are those of `World.map`.

        The players' plan of a `site` has only the rooms that they have been in.
        """
        if (site := options.pop("site", None)) is not None:
            return drawn_plan(self._ask(lambda eyes: eyes.plan(site), player, party, plane), options, player)
        from exports.picture.drawing import draw

        view, options = self._view_with(options, player, plane, party, prose=False)
        return draw(view, **options)

    @user_errors()
    def animate(
        self, *, player: bool = False, plane: str | None = None, party: str | None = None, **options: Any
    ) -> Animation:
        """The trail so far, one frame a day. With `player`, the fog lifts as the party goes."""
        from exports.picture.animation import animate

        view, options = self._view_with(options, player, plane, party, prose=False)
        found = self._ask(lambda eyes: eyes.memory.discoveries(), player, party, plane) if player else None
        return animate(view, found, **options)

    @user_errors()
    def explore(
        self, *, player: bool = False, plane: str | None = None, party: str | None = None, **options: Any
    ) -> Atlas:
        """The interactive atlas, to show in a notebook or `.save(path)`."""
        from exports.atlas import explore

        view, options = self._view_with(options, player, plane, party, prose=True)
        return explore(view, **options)

    @user_errors()
    def chart(self, *, player: bool = False, party: str | None = None) -> Picture:
        """Stress, doom and supplies, day by day: of all parties or of one. The players' chart has no doom."""
        from exports.picture.charts import trip_chart

        tables = self.view(player=player, party=party, prose=False).tables
        frames = [tables["days"], tables["characters"]]
        if party is not None:
            frames = [frame.filter(party=self._look(lambda now: now.party(party).name)) for frame in frames]
        return replace(trip_chart(*frames), handout=player)

    @user_errors()
    def export(
        self,
        folder: PathLike | None = None,
        *formats: str,
        player: bool = False,
        plane: str | None = None,
        party: str | None = None,
        **options: Any,
    ) -> list[Path]:
        """Write files in any of png, geojson, parquet, key, html, places, book, vtt, uvtt, foundry, obsidian.

        A folder gets the GM's files, or with `player` the party's. With no folder, a saved campaign brings
        its own `gm/` and `players/` up to date. Other planes go below `planes/`.
        The options are those of `World.export`.
        """
        if folder is not None:
            return self._export(as_path(folder), False, formats, player, plane, party, options)
        if self._blobs.save.path is None:
            raise WorldgenError("This campaign has no folder yet. Name one to export to, or save it first.")
        return self._export(self._blobs.save.path.parent, True, formats, player, plane, party, options)

    def _export(
        self,
        root: Path,
        own: bool,
        formats: Sequence[str],
        player: bool,
        plane: str | None,
        party: str | None,
        options: dict[str, Any],
    ) -> list[Path]:
        from worldgen.api import export_folders
        from worldgen.api.export_options import is_an_extract

        def plan(present: CampaignState) -> export_folders.Export:
            # The places that an extract names are on one plane.
            usual = present.party(party).plane if is_an_extract(formats, options) else None
            wish = export_folders.Wish(
                root, usual if plane is None else present.rules.plane_named(plane), formats, options
            )
            if own:
                return export_folders.to_own_folders(present, party, player, wish)
            return export_folders.to_a_folder(present, present.party(party), player, wish)

        export = self._look(plan)
        if not export.jobs:
            raise PlainRefusal("The party knows nothing of that plane, so it has no files of it.")
        return export_folders.carry_out(export, root, self._blobs.save, self.progress)

    def handouts(self, party: str | None = None) -> Path | None:
        """The folder in which `export` keeps a party's files; None while the campaign is only in memory."""
        below = self._look(lambda present: players_folder(present.party(party).name, present.party_names))
        return self._blobs.save.path and self._blobs.save.path.parent / below

    def trial(self, party: str | None = None) -> Sandbox:
        """A copy of a party and its surroundings, to play with the engine without touching the campaign."""
        from worldgen.forecast.sandbox import sandbox_of

        return self._look(lambda present: sandbox_of(present, present.party(party)))

    @user_errors()
    def forecast(
        self,
        to: Place,
        runs: int = 1000,
        party: str | None = None,
        *,
        via: Place | Iterable[Place] = (),
        route: str | Sequence[str] = "quickest",
        season: str | Sequence[str] | None = None,
        plan: Plans = None,
        progress: Progress | None = None,
    ) -> Forecast:
        """Play a journey many times, with dice of its own, and give the odds. It changes nothing.

        `route`, `season` and `plan` each take one value, or a list to compare; the first two also take "all".
        `progress` is told the runs done, and the runs in all.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> game.forecast("22.12", runs=10, season=["summer", "winter"]).runs.height
        20
        """
        from worldgen.display import forecasts  # noqa: F401 (it registers the page)
        from worldgen.forecast.run import forecast

        trial = self.trial(party)

        def find(present: CampaignState, place: object) -> Hex:
            anywhere = parse_address(place) if isinstance(place, str) else None
            return hex_at(*anywhere) if anywhere else place_as_told(present, present.party(party), place)[0]

        *stops, goal = self._look(lambda present: [find(present, place) for place in [*waypoints(via), to]])
        return forecast(trial, goal, stops, runs, route, season, plan, progress or self.progress)

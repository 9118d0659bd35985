"""A campaign's pictures, files and forecasts, all of which other parts of the program make."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from worldgen.campaign.folder import PathLike, as_path
from worldgen.campaign.methods.base import Place, Progress, place_of
from worldgen.campaign.methods.looking import Looking, plane_for
from worldgen.campaign.methods.playing import waypoints
from worldgen.errors import WorldgenError, user_errors

if TYPE_CHECKING:
    from exports.atlas import Atlas
    from exports.picture import MapPicture, Picture
    from exports.picture.animation import Animation
    from exports.view import View
    from worldgen.campaign.trial import Trial
    from worldgen.forecast.plans import Plans
    from worldgen.forecast.result import Forecast


class Showing(Looking):
    def view(
        self, *, player: bool = False, plane: str | None = None, party: str | None = None, prose: bool = True
    ) -> View:
        """The frames from which every picture and file is made: the GM's, or with `player` a party's."""
        return self._view_with({}, player, plane, party, prose)[0]

    def _view_with(
        self, options: dict[str, Any], player: bool, plane: str | None, party: str | None, prose: bool
    ) -> tuple[View, dict[str, Any]]:
        from worldgen.campaign.party_map import placed_for
        from worldgen.campaign.viewing import view_of

        with self._looking() as present:
            state = present.party(party)
            where = plane_for(present, state, plane)
            placed = placed_for(present, state, where, player, options)
            return view_of(present, state, where, player, prose), placed

    @user_errors()
    def map(
        self, *, player: bool = False, plane: str | None = None, party: str | None = None, **options: Any
    ) -> MapPicture:
        """The map with its trails, or with `player` the party's own. The options are those of `World.map`."""
        from exports.picture import draw

        view, options = self._view_with(options, player, plane, party, prose=False)
        return draw(view, **options)

    @user_errors()
    def animate(
        self, *, player: bool = False, plane: str | None = None, party: str | None = None, **options: Any
    ) -> Animation:
        """The trail so far, one frame a day."""
        from exports.picture.animation import animate

        view, options = self._view_with(options, player, plane, party, prose=False)
        return animate(view, **options)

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
        from exports.charts import trip_chart

        tables = self.view(player=player, party=party, prose=False).tables
        frames = [tables["days"], tables["characters"]]
        if party is not None:
            frames = [frame.filter(party=self.status(party).party) for frame in frames]
        return trip_chart(*frames)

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
        """Write files in any of png, geojson, parquet, key, html, vtt and obsidian.

        A folder gets the GM's files, or with `player` the party's. With no folder, a saved campaign brings
        its own `gm/` and `players/` up to date. Other planes go below `planes/`.
        """
        from worldgen.campaign import exporting

        save = self._shelf.save
        if folder is not None:
            root = as_path(folder)
        elif save.path:
            root = save.path.parent
        else:
            raise WorldgenError("This campaign has no folder yet. Name one to export to, or save it first.")
        with self._looking() as present:
            where = None if plane is None else present.plane_named(plane)
            wish = exporting.Wish(where, formats, options)
            step = present.history.head
            if folder is None:
                jobs = exporting.own_jobs(present, party, player, wish)
            else:
                jobs = exporting.jobs_for(present, "", present.party(party), player, wish)
        if not jobs:
            raise WorldgenError("The party knows nothing of that plane, so it has no files of it.")
        paths = exporting.write_all(root, jobs)
        if folder is None:
            complete = not (formats or player or plane or party)
            exporting.note_written(save, root, jobs, step, complete)
        return paths

    def trial(self, party: str | None = None) -> Trial:
        """A copy of a party and its surroundings, to play with the engine without touching the campaign."""
        from worldgen.campaign.trial import Trial

        with self._looking() as present:
            state = present.party(party)
            knowledge = present.knowledge(state.name, state.plane).known.copy()
            today = present.sky(state.plane).as_rolled(state.day)
            overruled = dict(present.overruled_weather(state.plane))
            return Trial(state, present.land(state.plane), knowledge, today, overruled)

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
        from worldgen.forecast.run import forecast

        with self._looking() as present:
            plane = present.party(party).plane
            goal = place_of(present, plane, to)
            stops = tuple(place_of(present, plane, place) for place in waypoints(via))
        return forecast(self.trial(party), goal, stops, runs, route, season, plan, progress or self.progress)

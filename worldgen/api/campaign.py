"""`Campaign`: how one begins, is saved and opened, and moves through its history."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Self

from exports.document.model import Page
from exports.files.audience import GM, PLAYERS, SAVE, refuse_secrets_in
from travel.sheets import PartySheet
from worldgen.api.edit_methods import Edits
from worldgen.api.faction_methods import Factions
from worldgen.api.folders import find_save
from worldgen.api.journey_methods import Journeys
from worldgen.api.output_methods import Outputs
from worldgen.api.party_methods import Parties
from worldgen.api.screen_methods import Screen
from worldgen.api.site_methods import Exploring
from worldgen.api.town_methods import Towns
from worldgen.api.world import World
from worldgen.base import limits
from worldgen.base.arguments import Progress, Source
from worldgen.base.errors import WorldgenError, user_errors
from worldgen.base.paths import PathLike, as_path
from worldgen.base.shown import page_of
from worldgen.campaign.commands.execution import recorded
from worldgen.campaign.commands.parties import found, party_sheet
from worldgen.campaign.commands.summary import describe
from worldgen.campaign.opening import opened
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.blobs import BlobStore
from worldgen.campaign.store.save import Save, publish, refuse_if_taken
from worldgen.generation.worlds import make_world
from worldgen.views.results import Future, Moved
from worldgen.views.status import status_of

if TYPE_CHECKING:
    import polars as pl


class Campaign(Journeys, Exploring, Towns, Factions, Parties, Edits, Outputs, Screen):
    """A world in play. It lives in memory until it is saved; from then on, each command is saved.

    `party` is a party file or a dict of the same shape. Without one, the sample party of four sets out.

    >>> game = wg.Campaign(wg.generate(seed=42))
    >>> game.rest(days=2, auto=True).status.day
    3
    >>> game.undo().status.day
    1
    """

    def __init__(self, world: World, party: Source | PartySheet | None = None) -> None:
        if not isinstance(world, World):
            raise WorldgenError(
                "A campaign needs a world from `generate`. For a saved one, use Campaign.open."
            )
        _refuse_unless_generated(world)
        sheet = party_sheet(party, world.rules)
        self._blobs = BlobStore(Save.blank())
        self._change(lambda present: found(present, world, sheet))

    @classmethod
    def _over(cls, blobs: BlobStore) -> Self:
        game = cls.__new__(cls)
        game._blobs = blobs
        return game

    @classmethod
    def open(cls, folder: PathLike = ".") -> Self:
        """The campaign in a folder, or the only one directly inside it. An older save is upgraded."""
        return cls._over(opened(Save.open(find_save(folder))))

    @classmethod
    def from_replay(cls, file: PathLike, progress: Progress | None = None) -> Self:
        """Rebuild a campaign, in memory, by playing a replay file and checking each step."""
        from worldgen.campaign.replay.playback import rebuild

        return cls._over(rebuild(file, progress))

    def __repr__(self) -> str:
        return f"<Campaign in {self.folder or 'memory'}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file. Nothing waits to be saved, so this is never needed to keep work."""
        self._blobs.save.close()

    @property
    def folder(self) -> Path | None:
        """None while the campaign is only in memory."""
        path = self._blobs.save.path
        return path.parent if path else None

    @property
    def fingerprint(self) -> str:
        """A hash of the land, the rules, each party's state and knowledge, and all its days and rolls."""
        return self._look(lambda present: present.fingerprint())

    @user_errors()
    def save(self, folder: PathLike) -> Path:
        """Write `campaign.db` into a folder, never over another, and save each command there from now on."""
        return self._move_to(as_path(folder) / SAVE, self._blobs.copy)

    def _move_to(self, path: Path, copy: Callable[[], Save]) -> Path:
        def move() -> None:
            if save.path != path.absolute():
                refuse_secrets_in(path.parent)
                publish(copy().image(), path)
                save.move_to(path)

        save = self._blobs.save
        save.alone(move)
        return path

    @user_errors()
    def establish(self, folder: PathLike) -> list[Path]:
        """`save` into a folder and `export` there, whole or not at all. Returns the exported files.

        A campaign that has a folder already stays there, and a fork of it is established.
        """
        if self.folder:
            with self.fork() as twin:
                return twin.establish(folder)
        root = as_path(folder).absolute()
        refuse_if_taken(root / SAVE)
        refuse_secrets_in(root)
        missing = list(takewhile(lambda path: not path.exists(), (root, *root.parents)))
        made = missing[-1:] or [path for path in (root / GM, root / PLAYERS) if not path.exists()]

        def with_its_notes() -> Save:
            self._blobs.write_all()
            return self._blobs.save

        # The save comes last, so that even after a kill nothing stands in the way of another try.
        try:
            files = self._export(root, True, (), False, None, None, {})
            self._move_to(root / SAVE, with_its_notes)
        except BaseException:
            for path in [] if (root / SAVE).exists() else made:
                shutil.rmtree(path, ignore_errors=True)
            raise
        return files

    def fork(self, folder: PathLike | None = None, future: int | None = None) -> Self:
        """A second campaign, from the present or from one of the `futures`. It is saved if given a folder."""
        twin = self._over(BlobStore(self._blobs.copy()))
        if future is not None:
            twin.restore(future)
        if folder is not None:
            twin.save(folder)
        return twin

    @user_errors()
    def save_replay(self, file: PathLike) -> Path:
        """Write every input and command as a small text file, which `from_replay` plays again."""
        from exports.files.writing import write_file
        from worldgen.campaign.replay.file import replay_text

        return write_file(as_path(file), replay_text(self._blobs))

    def undo(self, count: int = 1, *, expected_revision: int | None = None) -> Moved:
        """Take back the last commands, whichever party they were for: date, dice, fog, edits and all."""
        number = limits.whole_number(count, "The commands to undo", 1, limits.AMOUNT)
        return self._move("undone", lambda present: present.history.undo(number), None, expected_revision)

    def redo(self, count: int = 1, *, expected_revision: int | None = None) -> Moved:
        """Bring back commands that were undone or rewound."""
        number = limits.whole_number(count, "The commands to redo", 1, limits.AMOUNT)
        return self._move("redone", lambda present: present.history.redo(number), None, expected_revision)

    def rewind(self, day: int, party: str | None = None, *, expected_revision: int | None = None) -> Moved:
        """Go back to the morning of one of a party's days. What followed is kept among the `futures`.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> _ = game.rest(days=5, auto=True)
        >>> game.rewind(3).status.day, game.restore(game.futures[0].id).status.day
        (3, 6)
        """

        def back(present: CampaignState) -> list[int]:
            state = present.party(party)
            first = present.history.first_day(state.name)
            return present.history.rewind(state.name, limits.whole_number(day, "The day", first, state.day))

        return self._move("undone", back, party, expected_revision)

    def restore(self, future: int, *, expected_revision: int | None = None) -> Moved:
        """Return to one of the `futures`. The present becomes one in its turn."""
        number = limits.whole_number(getattr(future, "id", future), "The future", 0, 1 << 62)
        return self._move(
            "restored", lambda present: present.history.restore(number), None, expected_revision
        )

    def _move(
        self,
        how: str,
        move: Callable[[CampaignState], list[int]],
        party: str | None = None,
        expected_revision: int | None = None,
    ) -> Moved:

        def moved(present: CampaignState) -> Moved:
            numbers = move(present)
            commands = [recorded(present, number) for number in numbers]
            lines = [describe(action) for _, action in commands]
            if how == "undone" and numbers[-1] == present.history.last_command:
                lines[-1] = f"the later days of {lines[-1]}"
            whose = party or (commands[-1][0] if commands[-1][0] in present.party_names else None)
            return Moved(how, lines, status_of(present, present.party(whose)))

        return self._change(moved, expected_revision)

    @property
    def futures(self) -> list[Future]:
        """The lines of play that undo and rewind have left behind, oldest first."""
        return self._look(lambda present: [_future(present, step) for step in present.history.futures()])

    @property
    def history(self) -> pl.DataFrame:
        """One row for each command that leads to the present."""
        import polars as pl

        rows = self._look(
            lambda present: [
                (number, day, party, describe(action))
                for number, (command, day) in enumerate(present.history.commands())
                for party, action in [recorded(present, command)]
            ]
        )
        schema = {"number": pl.Int32, "day": pl.Int32, "party": pl.String, "command": pl.String}
        return pl.DataFrame(rows, schema, orient="row")


def _refuse_unless_generated(world: World) -> None:
    """A replay makes the world again from its settings, so they must give this very one."""
    from_a_campaign = "hex_prose" in world.tables
    if world.rewritten or (
        from_a_campaign
        and make_world(world.settings, world.book, world.window, world.plane).fingerprint != world.fingerprint
    ):
        raise WorldgenError(
            "This world has been changed in another campaign, so a new one on it could not be replayed. "
            "Use that campaign's `fork`, or its `add_party`; or `generate` the world afresh."
        )


def _future(present: CampaignState, step: int) -> Future:
    path = present.history.path_to(step)
    last = path[-1]
    party, action = recorded(present, last.command)
    return Future(step, len({each.command for each in path}), describe(action), party, last.day)


@page_of.register
def _page(game: Campaign) -> Page:
    return [block for name in game.parties for block in page_of(game.status(name))]

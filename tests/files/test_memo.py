"""An export that redoes only what has changed leaves just what a fresh one would."""

import re

import polars as pl
import pytest

import worldgen as wg
from exports.books import gazetteer, places
from exports.files.memo import MEMO

FORMATS = ("places", "parquet")


@pytest.fixture
def game(tmp_path):
    with wg.Campaign(wg.generate(seed=42, size=(9, 7), season="Spring", day=89)) as game:
        game.save(tmp_path / "own")
        game.export(None, *FORMATS)
        yield game


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def stale_files(game, formats=FORMATS):
    game.export(None, *formats)
    game.export(fresh := game.folder.parent / "fresh", *formats)
    own, wanted = contents(game.folder / "gm"), contents(fresh)
    return [name for name in own | wanted if own.get(name) != wanted.get(name)]


def deeds(game):
    home, wild = game.site().site_id, game.world.sites.filter(rank=0)["site_id"]
    other = game.world.sites.filter(pl.col("rank") > 0, pl.col("site_id") != home)["site_id"][0]
    job = next(job for job in game.jobs().rows if job.to_site_id in wild and job.state == "open")
    theirs = game.people(at=other).rows
    yield lambda: game.take_job(job.job_id)
    yield lambda: game.amend("person", job.person_id, set={"name": "Zed"})
    for person in theirs[:3]:
        yield lambda: game.amend("person", person.person_id, at=other, set={"name": f"Quux {person.role}"})  # noqa: B023
    yield lambda: game.amend("person", theirs[0].person_id, at=other, remove=True)
    yield lambda: game.amend("person", job.person_id, move=other)
    yield lambda: game.undo()
    yield lambda: game.amend("job", job.job_id, set={"to": wild[-1], "room": 1})
    yield lambda: game.edit(wild[0], room=1, rename="The cellar")
    yield lambda: game.reveal_site(wild[1])
    yield lambda: game.rest(3, auto=True)
    yield lambda: game.rest(60, auto=True)
    factions = game.view().tables["factions"]["name"]
    pages = b"".join(contents(game.folder / "gm/places").values()).decode()
    yield lambda: game.amend_faction(next(name for name in factions if name in pages), set={"name": "Quux"})
    yield lambda: game.rename_site(job.to_site_id, "Xanadu")
    yield lambda: game.remove_site(wild[2])
    yield lambda: game.undo(11)


def test_no_deed_leaves_a_stale_file(game):
    for number, deed in enumerate(deeds(game)):
        before = contents(game.folder / "gm/places")
        deed()
        assert stale_files(game) == [], number
        assert contents(game.folder / "gm/places") != before, f"deed {number} tests nothing"


def test_the_sheets_of_a_large_maps_key_are_never_stale_and_its_places_lead_to_them(game, monkeypatch):
    monkeypatch.setattr(gazetteer, "ONE_PAGE_HEXES", 10)
    monkeypatch.setattr(gazetteer, "SHEET_SIDE", 3)
    formats, wild = ("key", "geojson", "html", *FORMATS), game.world.sites.filter(rank=0)["site_id"]
    game.export(None, *formats)
    for job in game.jobs().rows[:2]:
        game.take_job(job.job_id)
    game.reveal_site(wild[0])
    assert stale_files(game, formats) == []
    game.note("01.01", "Fog.")
    game.set_biome("02.02", "swamp")
    game.rename_site(wild[1], "Xanadu")
    assert stale_files(game, formats) == []
    for page in (game.folder / "gm/places").iterdir():
        path, anchor = re.search(r'<header>.*?href="(.*?)#(.*?)"', page.read_text("utf-8")).groups()
        assert f'id="{anchor}"' in (page.parent / path).read_text("utf-8")


def test_a_quiet_day_redraws_no_plan_and_a_deed_only_those_that_it_touches(game, monkeypatch):
    drawn, draw = [], places.plan_pictures
    monkeypatch.setattr(
        places, "plan_pictures", lambda place, theme: drawn.append(place) or draw(place, theme)
    )
    game.rest(auto=True)
    game.export(None, *FORMATS)
    assert drawn == []
    game.reveal_site(game.world.sites.filter(rank=0)["site_id"][0])
    game.export(None, *FORMATS)
    assert len(drawn) == 1


def test_a_page_is_written_again_when_it_is_gone_or_the_theme_is_another(game):
    page = min((game.folder / "gm/places").iterdir())
    usual = page.read_bytes()
    page.unlink()
    game.export(None, "places")
    assert page.read_bytes() == usual
    game.export(None, "places", theme="ink")
    assert page.read_bytes() != usual


@pytest.mark.parametrize("damage", [lambda memo: b"", lambda memo: memo[:99] + b"x" + memo[100:]])
def test_a_damaged_memo_is_made_again(game, damage):
    memo = game.folder / "gm" / MEMO
    whole = memo.read_bytes()
    memo.write_bytes(damage(whole))
    assert stale_files(game) == [] and memo.read_bytes() == whole


def test_the_players_folder_has_no_memo(game):
    assert [path.parent.name for path in game.folder.rglob(MEMO)] == ["gm"]

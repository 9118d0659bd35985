import json
import re
import shutil
import subprocess
from collections import Counter

import jsonschema
import pytest
from PIL import Image

import worldgen as wg
from tests.tabletops import schema

MARKUP = "<b>[[/r 1d6]] @UUID[Actor.x]{y}"


def unpacked(module):
    """The one record of the pack's log, which is in blocks of 32 kB with 7 bytes before each."""
    log = (module / "packs/adventure/000003.log").read_bytes()
    batch = b"".join(log[start + 7 : start + 32768] for start in range(0, len(log), 32768))
    return json.loads(batch[batch.index(b'{"_id"') :])


def exported(game, folder, **options):
    game.export(folder, "foundry", **options)
    return next((folder / "foundry").iterdir())


@pytest.fixture(scope="module")
def game():
    with wg.Campaign(wg.generate(42, (10, 8))) as game:
        yield game


@pytest.fixture(scope="module")
def dungeon(game):
    """A site with every kind of door."""
    kinds = game.world.doors.group_by("site_id", maintain_order=True).agg("kind")
    site_id = next(each for each, held in kinds.rows() if {"door", "locked", "secret"} <= set(held))
    game.edit(game.world.sites.filter(site_id=site_id)["name"].item(), rename=MARKUP)
    return site_id


@pytest.fixture(scope="module")
def module(game, dungeon, tmp_path_factory):
    town = game.world.sites.filter(kind="Town")["site_id"][0]
    return exported(game, tmp_path_factory.mktemp("gm"), sites=[dungeon, town])


@pytest.fixture(scope="module")
def adventure(module):
    return unpacked(module)


def test_the_documents_fit_foundrys_schema(module, adventure):
    manifest = json.loads((module / "module.json").read_text("utf-8"))
    jsonschema.validate(manifest, schema.MODULE)
    jsonschema.validate(adventure, schema.ADVENTURE)
    assert manifest["id"] == module.name
    assert {scene["grid"]["type"] for scene in adventure["scenes"]} == {0, 1, 5}


@pytest.mark.skipif(
    not shutil.which("fvtt"), reason="It needs `npm install --global @foundryvtt/foundryvtt-cli`."
)
def test_foundrys_own_tool_reads_the_pack(module, adventure, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    packs = shutil.copytree(module / "packs", tmp_path / "packs")
    command = [
        shutil.which("fvtt"),
        "package",
        "unpack",
        "-n",
        "adventure",
        "--in",
        packs,
        "--out",
        tmp_path / "out",
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=60)
    (file,) = (tmp_path / "out").iterdir()
    assert json.loads(file.read_text("utf-8")) == adventure | {"_key": f"!adventures!{adventure['_id']}"}


def test_every_picture_pin_and_link_leads_somewhere(module, adventure):
    pages = {(entry["_id"], page["_id"]): page for entry in adventure["journal"] for page in entry["pages"]}
    for scene in adventure["scenes"]:
        for part in (scene, *scene["tiles"]):
            source = (part.get("background") or part["texture"])["src"]
            picture = Image.open(module.parent / source.removeprefix("modules/"))
            assert picture.size == (part["width"], part["height"])
        assert scene["notes"]
        for pin in scene["notes"]:
            assert pages[pin["entryId"], pin["pageId"]]["name"] in (pin["text"], "Overview")
            assert 0 <= pin["x"] < scene["width"] and 0 <= pin["y"] < scene["height"]
    ids = [f"Scene.{each['_id']}" for each in adventure["scenes"]]
    ids += [f"JournalEntry.{each['_id']}" for each in adventure["journal"]]
    assert len(set(ids)) == len(ids)
    assert set() < set(re.findall(r"@UUID\[(.*?)\]", json.dumps([*pages.values()]))) <= set(ids)


def test_a_site_has_its_rooms_pinned_and_its_doors_locked_and_secret(game, dungeon, adventure):
    levels = [scene for scene in adventure["scenes"] if scene["name"].startswith(MARKUP)]
    rooms = game.world.rooms.filter(site_id=dungeon)
    assert sorted(pin["text"] for scene in levels for pin in scene["notes"]) == sorted(
        f"{number}. {name}" for number, name in rooms["room", "name"].rows()
    )
    doors = Counter((wall.get("door"), wall.get("ds")) for scene in levels for wall in scene["walls"])
    assert doors[1, None] and doors[1, 2] and doors[2, None]
    assert {tile["hidden"] for scene in levels for tile in scene["tiles"]} == {True}


def test_a_name_full_of_markup_is_neither_html_nor_a_roll(adventure):
    texts = [page["text"]["content"] for entry in adventure["journal"] for page in entry["pages"]]
    assert any("&lt;b&gt;" in text for text in texts)
    assert not any("[[" in text or "@UUID[Actor" in text for text in texts)


def test_the_hex_map_shows_no_hidden_site(game, module, dungeon, tmp_path):
    game.edit(MARKUP, remove_site=True)
    without = exported(game, tmp_path, sites=[game.world.sites.filter(kind="Town")["site_id"][0]])
    game.undo()
    assert (without / "maps/hexes.webp").read_bytes() == (module / "maps/hexes.webp").read_bytes()


def test_the_players_module_is_another_and_names_no_hidden_site(game, module, tmp_path):
    theirs = exported(game, tmp_path, player=True)
    told = json.dumps(unpacked(theirs), ensure_ascii=False)
    assert theirs.name != module.name
    assert not [name for name in game.world.sites.filter(hidden=True)["name"] if name in told]

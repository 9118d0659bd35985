"""What the players' link sends must not depend on any secret."""

import polars as pl
import pytest

import worldgen as wg
from tests.views import pairs
from tests.web.wire import into_a_site, links_in, new_game, world
from worldgen.web import app

_TILES = [f"tile/27/{across}/{down}" for across in (0, 1) for down in (0, 1)]
_FILES = [
    "",
    "index",
    "odds?to=20.12",
    "tint/biome",
    "tint/danger",
    "tint/fog",
    "scenery?biome=Desert",
    *_TILES,
]
_ROUTES = ["hex/14.10", "hex/24.19", "hex/20.13", "hex/900.900", "history", "doom", "site/nowhere", "log/99"]


def all_that_is_sent(player, *more_routes):
    """Each page that can be reached, and some that cannot; and the files."""
    sent, queue = {}, ["", *_ROUTES, *more_routes]
    for route in queue:
        if route not in sent:
            answer = player.follow(route)
            sent[route] = answer.content
            queue += links_in({name: value for name, (_, value) in answer.json().items()})
    for path in _FILES:
        answer = player.get(path)
        sent[f"/{path}"] = answer.status_code, answer.headers.raw, answer.content
    return sent


def differing(one, other):
    return sorted(name for name in one | other if one.get(name) != other.get(name))


def test_two_worlds_that_differ_only_in_secrets_send_the_same_bytes(serve):
    game = pairs.an_outing(world())
    seen = game.view(player=True).hexes["address"].to_list()
    unheard = game.sites().filter(knowledge="hidden").filter(~pl.col("address").is_in(seen))["site_id"]
    far = ~pairs.among("address", seen) & (pl.col("row") > 19)
    other = pairs.altered(
        world(),
        hexes=lambda hexes: hexes.with_columns(elevation=pl.col("elevation") + far.cast(pl.Int16)),
        sites=lambda sites: sites.filter(~(pairs.among("site_id", unheard) & far)),
    )
    assert other.sites.height < world().sites.height
    hidden = f"site/{unheard[0]}"
    (_, gm, player), (_, other_gm, other_player) = serve(game), serve(pairs.an_outing(other))
    sent = all_that_is_sent(player, hidden)
    assert differing(sent, all_that_is_sent(other_player, hidden)) == []
    assert gm.parts()["chart"] != other_gm.parts()["chart"]
    assert sent["/tile/27/0/0"][2].startswith(b"\xff\xd8") and b"Runenberg" in sent["world"]


def test_a_lost_party_is_sent_what_one_on_course_is(serve):
    on_course, lost = pairs.a_day_north((1, 1)), pairs.a_day_north((6, 6))
    assert lost.status().lost and not on_course.status().lost
    assert differing(*(all_that_is_sent(serve(game)[2]) for game in (on_course, lost))) == []


def _in_town(game):
    hidden = game.sites().filter(knowledge="hidden")[-1]
    person = game.people().rows[0].person_id
    game.rumours()
    yield
    game.edit(hidden["site_id"][0], rename="Traitor's Lair")
    game.paint(["14.09", "14.10"], biome="Desert")
    game.note(game.status().address, "The mayor is a doppelganger.")
    game.overrule(doom=9)
    game.amend("person", person, set={"secret": "Is the traitor."})
    game.grow(2, "south")
    game.undo()
    yield


def _in_a_site(game):
    job = into_a_site(game)
    yield
    game.edit(job.to_site_id, room=2, rename="The trap", write={"aloud": "Spikes."})
    game.edit(job.to_site_id, room=1, write={"text": "A spy listens."})
    game.mark("treasure", site=job.to_site_id, room=game.site(job.to_site_id).treasures["room"][-1])
    yield


@pytest.mark.parametrize("scene", [_in_town, _in_a_site])
def test_a_secret_command_sends_the_players_nothing(serve, monkeypatch, scene):
    monkeypatch.setattr(app, "PATIENCE_SECONDS", 0.3)
    game = new_game()
    next(acts := scene(game))
    _, gm, player = serve(game)
    before, stamps, the_gms = all_that_is_sent(player), player.stamps(), gm.stamps()
    next(acts)
    assert player.follow(have=stamps).status_code == 204
    assert gm.follow(have=the_gms).status_code == 200
    assert differing(before, all_that_is_sent(player)) == []
    game.overrule(supplies=3)
    assert player.follow(have=stamps).status_code == 200


def test_each_party_is_sent_its_own_map_whatever_it_asks_for(serve):
    game = new_game()
    game.add_party({"name": "Rivals", "characters": [{"name": "Odo"}]}, at="16.10")
    _, _, player = serve(game)
    assert player.follow(party="Rivals").content == player.follow().content
    assert player.get("tile/27/0/0?party=Rivals").content == player.get("tile/27/0/0").content
    assert b"Rivals" not in player.follow().content


def test_a_failure_tells_the_players_no_reason(serve, monkeypatch):
    game = new_game()
    _, gm, player = serve(game)

    def fail(*_):
        raise wg.WorldgenError("world-42/campaign.db is damaged")

    monkeypatch.setattr("worldgen.web.table.Table.parts", fail)
    assert "world-42" in gm.follow().text and "world-42" not in player.follow().text

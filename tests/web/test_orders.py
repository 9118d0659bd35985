"""The pages and their buttons, without a browser."""

import io
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageStat

import worldgen as wg
from exports.atlas.tiles import DRAWN_BY_THE_CLIENT, TILE_PIXELS
from tests.files.views import HOSTILE
from tests.web.wire import into_a_site, links_in, new_game, orders_in

_WANT_TYPING = {
    *("edit", "amend", "overrule", "join", "leave", "mount", "split", "add_party", "house_rules", "grow"),
    *("set_character", "buy", "portal", "board", "spend_doom", "faction"),
}


def crawled(gm, *routes):
    """One page of each kind that the links lead to."""
    pages, queue = {}, list(routes)
    for route in queue:
        if (kind := route.split("/")[0]) not in pages or route in routes:
            pages[kind] = parts = gm.parts(route)
            assert parts["page"]["title"] != "Not found", (route, parts["page"]["html"])
            queue += [each for each in links_in(parts) if each not in routes]
    return pages


def test_every_kind_of_page_opens_and_each_ready_button_is_carried_out(serve):
    game = new_game()
    game.overrule(purse=500, doom=6)
    town, site = game.site().site_id, game.sites().filter(rank=0)["site_id"][0]
    _, gm, _ = serve(game)
    pages = crawled(
        gm, "", "hex/22.17", f"site/{town}", f"site/{site}", f"river/{game.world.rivers['name'][0]}"
    )
    assert {"room", "person", "shop", "job", "realm", "journey", "doom", "character", "faction"} < set(pages)
    markup = "".join(parts["page"]["html"] for parts in pages.values()) + pages[""]["frame"]["dock"]
    orders = {order["command"]: order for order in reversed(orders_in(markup))}
    assert {"travel", "purchase", "job", "meet_person", "listen", "meet", "start_journey"} < set(orders)
    for name, order in orders.items():
        before = game.revision
        answer = gm.post("do", json={"order": order, "revision": before})
        assert answer.status_code in ((200, 409) if name in _WANT_TYPING else (200,)), (order, answer.text)
        if answer.is_success:
            (game.redo if name in ("undo", "rewind") else game.undo)(1 + (name == "rewind"))


@pytest.mark.parametrize(
    "route", ["x", "hex", "hex/99.99", "hex/1/2/3", "room/1/x", "log/-1", "site/%ff", "shop/a/b"]
)
def test_a_bad_address_gives_a_page_that_says_so(serve, route):
    _, gm, _ = serve(new_game())
    assert gm.parts(route)["page"]["title"] == "Not found"


def test_a_way_by_another_hex_is_shown_and_taken(serve):
    game = new_game()
    _, gm, _ = serve(game)
    page = gm.parts("hex/22.17/quickest/22.14")["page"]
    assert [22, 14] in page["way"] and [22, 14] not in gm.parts("hex/22.17")["page"]["way"]
    assert gm.give(**orders_in(page["html"])[0] | {"auto": True}).is_success
    assert game.view(prose=False).trail.filter(col=22, row=14).height


def test_the_buttons_alone_lead_out_of_dead_ends_to_every_room_that_is_not_barred(serve):
    game = new_game()
    site = game.site(into_a_site(game).to_site_id)
    _, gm, _ = serve(game)
    been = {1}
    for _ in range(40):
        ways = [each["room"] for each in orders_in(gm.parts()["frame"]["dock"]) if "room" in each]
        if not (new := [room for room in ways if room not in been]):
            break
        gm.give("go", room=new[-1])
        been.add(game.status().room)
    assert been == set(site.rooms["room"])


def test_a_doubled_click_is_carried_out_once(serve):
    game = new_game()
    _, gm, _ = serve(game)
    seen = game.revision
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda _: gm.give("rest", seen, auto=True), range(2)))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    for move in ("undo", "redo", "rewind", "restore"):
        assert "The campaign changed" in gm.give(move, seen, day=1).text
    assert game.status().day == 2


def test_a_command_from_another_program_reaches_a_waiting_page(serve, tmp_path):
    game = new_game()
    game.save(tmp_path)
    _, _, player = serve(game)
    with ThreadPoolExecutor() as pool, wg.Campaign.open(tmp_path) as shell:
        waiting = pool.submit(player.follow, have=player.stamps())
        shell.rest(auto=True)
        assert "Day 2" in waiting.result().json()["frame"][1]["when"]


def test_tiles_join_into_the_painted_map_and_only_edited_ones_are_sent_again(serve):
    game = new_game()
    _, gm, _ = serve(game)
    whole = game.map(area=(14, 8, 29, 21), hex_pixels=54, bare=True, hide=DRAWN_BY_THE_CLIENT)
    tiles = {(across, down): gm.get(f"tile/54/{across}/{down}") for across in (1, 2) for down in (0, 1)}
    joined, corner = Image.new("RGB", (3 * TILE_PIXELS, 2 * TILE_PIXELS)), 54 * whole.layout.origin
    for (across, down), tile in tiles.items():
        joined.paste(Image.open(io.BytesIO(tile.content)), (across * TILE_PIXELS, down * TILE_PIXELS))
    left, top = round(corner.real), round(corner.imag)
    part = joined.crop((left, top, left + whole.image.width, top + whole.image.height))
    assert max(ImageStat.Stat(ImageChops.difference(part, whole.image).crop((80, 80, 680, 680))).mean) < 6
    game.paint(["16.10"], biome="Desert")
    again = {at: gm.get(f"tile/54/{at[0]}/{at[1]}?had={tile.headers['Stamp']}") for at, tile in tiles.items()}
    assert (again[1, 0].status_code, again[2, 1].status_code) == (200, 204)


def asking_for_dice(game):
    game.overrule(weather="Overcast")
    game.travel(direction="N", days=1, do={"Isolde": "hunting", "Pell": "scouting"}, dice=["Isolde", "Pell"])
    assert len(game.pending.rolls) == 2
    return game.pending.rolls


def faces_of(game, who):
    return game.rolls.filter(character=who)["faces"][0].to_list()


def test_players_enter_their_rolls_in_any_order_and_each_only_once(serve):
    game = new_game()
    first, second = asking_for_dice(game)
    _, gm, player = serve(game)
    asked = orders_in(player.parts()["frame"]["dock"])[0]["asked"]

    def roll(place, *faces):
        return player.give("roll", asked=asked, faces={place: dict(enumerate(faces))})

    assert "from 1 to" in roll(1, 99, 1).text and "Type what" in roll(5, 1, 1).text
    assert roll(1, 2, 3).is_success and game.pending
    assert "already" in roll(1, 1, 1).text
    assert 'value="3"' in gm.parts()["frame"]["dock"]
    assert roll(0, 1, 4).is_success
    assert "no longer wanted" in roll(0, 1, 1).text
    while game.pending:
        game.answer()
    assert (faces_of(game, first.who), faces_of(game, second.who)) == ([1, 4], [2, 3])


def test_a_die_that_the_gm_leaves_blank_is_the_programs(serve):
    game = new_game()
    first, second = asking_for_dice(game)
    rolled = game.pending.default
    assert serve(game)[1].give("dice", faces={1: {0: 1, 1: 1}}).is_success
    while game.pending:
        game.answer()
    assert (faces_of(game, first.who), faces_of(game, second.who)) == (list(rolled[:2]), [1, 1])


def test_an_uploaded_file_is_read_as_one_on_disk_is(serve):
    game = new_game()
    _, gm, _ = serve(game)

    def upload(text):
        return gm.give(
            "add_party", file={"name": "rivals.toml", "base64": b64encode(text.encode("utf-8-sig")).decode()}
        )

    assert upload('name = "Rivals"\r\nname =').text.startswith("rivals.toml, line 2")
    assert upload('name = "Rivals"\r\n[[characters]]\r\nname = "Odo"\r\n').is_success
    assert game.parties[-1] == gm.parts(party="Rivals")["frame"]["party"] == "Rivals"


def test_users_text_stays_text_on_every_page(serve):
    name = HOSTILE[8:50]
    game = wg.Campaign(new_game().world, {"name": name, "characters": [{"name": name[1:]}], "supplies": 9})
    game.amend("person", game.people().rows[0].person_id, set={"name": name, "want": HOSTILE})
    town = game.site().site_id
    job = into_a_site(game)
    game.edit(job.to_site_id, room=1, rename=name, write={"aloud": HOSTILE})
    for place in (job.to_site_id, town, "world"):
        game.edit(place, rename=name + place[:3])
    _, gm, player = serve(game)
    for parts in (*crawled(gm, "", f"site/{town}").values(), *crawled(player, "").values()):
        markup = [parts["page"]["html"], parts["plan"] and parts["plan"]["svg"]]
        markup += [parts["frame"].get(each) for each in ("when", "dock", "tools")]
        assert "<img src=x" not in "".join(filter(None, markup))
    assert name in "".join(ElementTree.fromstring(gm.parts()["plan"]["svg"]).itertext())

"""Who may ask the server what."""

import socket
import sys

import pytest

import worldgen as wg
from tests.web.wire import Tab, new_game
from worldgen.web import app, guard, serving
from worldgen.web.keys import KEY_FILE

_EXAMPLES = {"face": "bold", "scale": 27, "across": 0, "down": 0, "column": "biome", "seed": "1"}


def test_every_route_refuses_a_token_that_is_not_its_own(serve):
    game = new_game()
    server, gm, _ = serve(game)
    own = {"gm": server.gm.split("/")[-2], "party": server.players.split("/")[-2]}
    routes = server._site.routes
    assert len(routes) > 20
    for route in routes:
        role, method = route.path.split("/")[1], min(route.methods - {"HEAD"})
        for token in (own["party" if role == "gm" else "gm"], "x" * 24, "é", ""):
            url = gm.origin + route.path_format.format(token=token, **_EXAMPLES)
            answer = gm.request(method, url, json={"order": {"command": "rest"}, "revision": game.revision})
            assert answer.status_code == (403 if token else 404), url
            assert answer.text.startswith("This link does not open the screen.")
    assert game.status().day == 1


@pytest.mark.parametrize("command", ["rest", "undo", "edit", "answer", "dice", "export", "found", "paint"])
def test_the_players_can_give_no_command(serve, command):
    game = new_game()
    game.rest(auto=True)
    _, _, player = serve(game)
    before = game.revision
    answer = player.give(command, before)
    assert (answer.status_code, answer.text, game.revision) == (409, "Only the GM can do that.", before)


def test_another_name_or_another_site_is_refused(serve):
    game = new_game()
    server, gm, _ = serve(game)
    assert gm.get(
        "", headers={"Host": f"localhost:{server.port}", "Origin": f"http://localhost:{server.port}"}
    ).is_success
    assert gm.get("", headers={"Host": f"example.test:{server.port}"}).status_code == 421
    order = {"order": {"command": "rest"}, "revision": game.revision}
    for origin in ("http://example.test", "null", "http://127.0.0.1:1"):
        assert gm.post("do", json=order, headers={"Origin": origin}).status_code == 403
    del gm.headers["Origin"]
    assert gm.post("do", json=order).status_code == 403
    assert game.status().day == 1


def test_every_answer_carries_the_policy_and_only_a_notebooks_may_be_framed(serve):
    _, gm, _ = serve(new_game())
    for path in ("", "screen.js", "nothing"):
        policy = gm.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy and "frame-ancestors" not in policy
    with serving.Server(new_game(), port=0) as server, Tab(server.gm) as tab:
        assert "frame-ancestors 'none'" in tab.get("").headers["Content-Security-Policy"]


def test_a_request_that_is_too_large_or_garbled_is_refused(serve):
    _, gm, player = serve(new_game())
    assert player.give("point", hex="1" * app.PLAYERS_BYTES).status_code == 413
    assert gm.give("edit", note="a" * app.GM_BYTES).status_code == 413
    for body in (b"", b"[", b"\xff", b'{"order": 3}', b'{"order": {"a": ' + b"[" * 1900 + b"}}"):
        assert player.post("do", content=body).status_code == 400
    for path in ("tile/5/0/0", "tile/27/x/0", "tile/27/900/0", "font/x", "tint/seed", "scenery?biome=Moon"):
        assert gm.get(path).status_code == 404


def test_a_flood_from_the_players_does_not_shut_the_gm_out(serve, monkeypatch):
    monkeypatch.setattr(guard, "BURST", 5)
    monkeypatch.setattr(guard, "A_SECOND", 0)
    _, gm, player = serve(new_game())
    assert [player.get("screen.css").status_code for _ in range(7)] == [200] * 5 + [429] * 2
    assert gm.get("screen.css").status_code == 200


def test_an_order_cannot_name_a_file_on_the_gms_machine(serve, tmp_path):
    (plan := tmp_path / "plan.toml").write_text('rest = "none"')
    _, gm, _ = serve(new_game())
    assert "reads no file" in gm.give("start_journey", to="20.12", plan=str(plan)).text


def test_only_share_listens_beyond_this_machine(monkeypatch):
    asked, create = [], socket.create_server

    def here_all_the_same(address):
        asked.append(address[0])
        return create(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "create_server", here_all_the_same)
    monkeypatch.setattr(serving, "local_addresses", lambda: ["192.168.7.7"])
    for share, status in [(False, 421), (True, 200)]:
        with new_game().serve(share=share) as server, Tab(server.gm) as tab:
            assert server.players.startswith("http://192.168.7.7:") == share
            host = f"192.168.7.7:{server.port}"
            assert tab.get("", headers={"Host": host, "Origin": f"http://{host}"}).status_code == status
    assert asked == ["127.0.0.1", "0.0.0.0"]


def test_links_outlive_a_restart_until_the_key_is_deleted(tmp_path):
    game = new_game()
    game.save(tmp_path)

    def tokens():
        with game.serve(port=0) as server:
            return {url.split("/")[-2] for url in (server.gm, server.players)}

    first = tokens()
    assert tokens() == first and len(first) == 2
    assert sys.platform == "win32" or (tmp_path / KEY_FILE).stat().st_mode & 0o077 == 0
    (tmp_path / KEY_FILE).unlink()
    assert not tokens() & first


def test_a_port_that_is_taken_is_named(serve):
    server, _, _ = serve(new_game())
    with pytest.raises(wg.WorldgenError, match=f"Cannot listen on port {server.port}"):
        new_game().serve(server.port)

"""Whole evenings in a real browser, with the GM's page and the players' open together."""

import json
import re
import signal
import subprocess
import sys
from math import sqrt

import pytest
from playwright.sync_api import expect

import worldgen as wg
from tests.browsing import PHONE, find, heading, painted
from tests.web.wire import new_game

expect.set_options(timeout=20_000)


def press(page, name, within="body"):
    """A button, and waits until the page shows what came of it."""
    button = page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str)).first
    with page.expect_response(re.compile("/do$")) as answer:
        button.click()
    assert answer.value.ok, answer.value.text()
    page.wait_for_selector("html:not([aria-busy])")


def turn_to(page, name, title):
    page.get_by_role("link", name=name, exact=True).first.click()
    expect(heading(page)).to_contain_text(title)


def go_to(gm, game, address):
    """Through whatever happens on the way."""
    for _ in range(12):
        if game.status().address == address and not game.status().orders:
            return
        find(gm, address)
        expect(heading(gm)).to_contain_text(address)
        press(gm, "Travel on" if game.status().orders else "Go")
    raise AssertionError("the party never arrived")


def test_an_evening_of_a_job_a_site_and_its_pay(serve, open_page, tmp_path):
    game = new_game()
    game.overrule(purse=20, weather="Overcast", days=20)
    game.save(tmp_path)
    server, *_ = serve(game)
    gm, players = open_page(server.gm), open_page(server.players, **PHONE)
    home, job = game.status().address, next(job for job in game.jobs().rows if job.to_room)
    site = game.site(job.to_site_id)

    turn_to(gm, "Jobs", "Jobs")
    turn_to(gm, job.title, job.title)
    press(gm, "Take it")
    expect(players.locator("#page .aloud")).to_contain_text("You are shown the way")
    expect(gm.locator("#page .secret")).to_contain_text(job.complication)
    turn_to(gm, "Shops", "Shops")
    gm.get_by_label("Supplies").fill("4")
    press(gm, "Buy")
    expect(players.locator(".figures")).to_contain_text("64supplies")

    find(gm, site.address)
    expect(gm.locator("[data-odds]")).to_contain_text("% arrive")
    go_to(gm, game, site.address)
    press(gm, re.compile("^Enter"))
    expect(players.locator("#plan a")).to_have_count(1)
    assert gm.locator("#plan a").count() > 3
    for _ in range(20):
        if game.status().room == job.to_room:
            break
        new = gm.locator("#dock .main")
        goal = new.filter(has_text=f": {job.to_room}. ")
        press(gm, (goal if goal.count() else new).first.inner_text(), "#dock")
    expect(players.locator("#page .aloud")).to_contain_text(site.rooms["aloud"][job.to_room - 1][:40])
    with gm.expect_response(re.compile("/do$")):
        gm.get_by_role("checkbox", name=job.sought).click()
    expect(gm.get_by_role("checkbox", name=job.sought)).to_be_checked()
    press(gm, "Leave")

    turn_to(gm, "Encounter", "Encounters")
    gm.get_by_label("Who").select_option("Goblin")
    press(gm, "Meet them now")
    gm.get_by_label("Stress for each").fill("2")
    press(gm, "They fought")
    go_to(gm, game, home)
    turn_to(gm, "Jobs", "Jobs")
    purse = game.status().purse
    press(gm, "Report it done")
    turn_to(players, "Jobs", "Jobs")
    expect(players.locator("#page")).to_contain_text(job.title)
    assert job.complication not in players.content()

    with wg.Campaign.open(tmp_path) as saved:
        assert saved.status().purse == purse + job.reward and saved.jobs(job.job_id).rows[0].state == "done"
        assert "Goblin" in saved.encounters["creature"]
        replayed = wg.Campaign.from_replay(saved.save_replay(tmp_path / "evening.replay"))
        assert replayed.fingerprint == saved.fingerprint


def test_an_evening_of_real_dice_pointing_and_a_journey(serve, open_page):
    game = new_game()
    game.overrule(weather="Overcast", days=20, doom=5)
    server, *_ = serve(game)
    gm, players = open_page(server.gm), open_page(server.players, **PHONE)

    find(players, "20.11")
    press(players, "Point here")
    expect(gm.locator("#toast")).to_have_text("A player points at 20.11.")
    find(gm, "20.11")
    gm.get_by_text("Activities, pace and dice").click()
    gm.locator('[id="orders do Pell Pell"]').select_option("Scouting")
    gm.locator('[id="orders dice Dice"]').select_option("players")
    press(gm, "Go for a day")
    pells = players.locator("#dock form", has_text="Pell")
    for die, face in enumerate("12"):
        pells.get_by_role("spinbutton").nth(die).fill(face)
    press(players, "Enter", "#dock form:has-text('Pell')")
    while game.pending:
        press(gm, "Enter the dice" if game.pending.sides else "Settle the rest")
    assert game.rolls.filter(character="Pell")["faces"][0].to_list() == [1, 2]

    gm.keyboard.press("Control+z")
    expect(gm.locator("#toast")).to_contain_text("Undone")
    turn_to(gm, "Log", "Log")
    press(gm, "Go back to this morning")
    expect(players.locator("#when")).to_contain_text("Day 1")
    assert game.history.height == 1

    find(gm, "22.17")
    turn_to(gm, "Make it a journey…", "A journey to 22.17")
    gm.get_by_label("Leader").select_option("Pell")
    gm.locator('[id="journey prepare Maren Maren"]').select_option("Pack Up")
    press(gm, "Play it to the end")
    assert game.chronicle().roles["Leader"] == "Pell" and "Pack Up" in str(game.chronicle())
    expect(players.locator("#when")).to_contain_text(f"Day {game.status().day} ")


def test_an_afternoon_of_preparing(serve, open_page):
    game = new_game()
    server, *_ = serve(game)
    gm = open_page(server.gm)
    find(gm, "16.11")
    expect(heading(gm)).to_contain_text("16.11")
    box = gm.locator("#map").bounding_box()

    def stroke(brush, paint=None):
        """From 16.11 to 18.11, at the 72 pixels a hex to which a search zooms."""
        gm.select_option("#brush", brush)
        if paint:
            gm.select_option("#paint", paint)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        gm.mouse.move(x, y)
        gm.mouse.down()
        gm.mouse.move(x + 72 * sqrt(3), y, steps=2)
        with gm.expect_response(re.compile("/do$")):
            gm.mouse.up()
        gm.wait_for_selector("html:not([aria-busy])")

    stroke("biome", "Desert")
    expect(heading(gm)).to_contain_text("Desert")
    stroke("reveal")
    expect(gm.locator("#legend")).to_contain_text("Unknown to")
    assert game.hex("18.11", player=True).biome == "Desert" and game.history.height == 3
    gm.keyboard.press("Escape")

    gm.get_by_text("Change this hex").click()
    gm.get_by_label("Your note").fill("Half typed")
    game.overrule(doom=2)
    expect(gm.locator("#dock")).to_contain_text("Doom 2")
    press(gm, "Save")
    gm.get_by_label("A new site").select_option("Wizard's Tower")
    gm.get_by_label("Called").fill("Ylva's <b>Folly</b>")
    press(gm, "Add")
    turn_to(gm, "Ylva's <b>Folly</b>", "Ylva's <b>Folly</b>")
    gm.locator('#plan a[data-number="1"]').click()
    gm.get_by_text("Change this room").click()
    gm.get_by_label("Read aloud").fill("Sand hisses under the door.")
    press(gm, "Save")
    expect(gm.locator("#page .aloud")).to_contain_text("Sand hisses")
    gm.go_back()
    expect(heading(gm)).to_contain_text("Folly")
    assert game.hex("16.11").note == "Half typed"
    assert game.site("Ylva's <b>Folly</b>").rooms["aloud"][0].startswith("Sand hisses")


@pytest.mark.skipif(sys.platform == "win32", reason="it stops the server with a signal")
def test_from_an_empty_folder_to_a_campaign_and_through_a_restart(open_page, tmp_path):
    def start(port):
        line = [
            sys.executable,
            "-m",
            "worldgen",
            "serve",
            "--no-browser",
            "--json",
            "--port",
            port,
            "-C",
            tmp_path,
        ]
        program = subprocess.Popen(line, stdout=subprocess.PIPE, text=True)
        programs.append(program)
        text = ""
        while not text.rstrip().endswith("}"):
            text += program.stdout.readline() or pytest.fail("the server ended")
        return json.loads(text)

    programs = []
    try:
        links = start("0")
        assert links["players"] is None
        gm = open_page(links["gm"])
        gm.get_by_label("Or a seed of your own").fill("salt marsh")
        gm.get_by_label("Size").select_option("24x18")
        gm.get_by_text("Our own party").click()
        gm.get_by_label("The party's name").fill("The Late Arrivals")
        gm.get_by_label("Name", exact=True).first.fill("Odo")
        gm.get_by_label("Class").first.select_option("Ranger")
        gm.get_by_label("Str Dex").first.fill("9, 16 12 10 14 8")
        gm.get_by_role("button", name="Begin").click()
        press(gm, "Rest a day")
        painted(gm)

        programs[0].send_signal(signal.SIGINT)
        assert programs[0].wait(20) == 0
        expect(gm.locator("#toast")).to_contain_text("out of reach")
        with wg.Campaign.open(tmp_path) as game:
            assert (game.world.seed, game.party().sheets[0].class_) == ("salt marsh", "Ranger")
            party = game.party()
            assert party.sheets[0].dexterity == 16 and party.load <= party.capacity
            day = game.rest(days=3, auto=True).status.day
        assert start(links["gm"].split("/")[2].split(":")[1])["gm"] == links["gm"]
        expect(gm.locator("#when")).to_contain_text(f"Day {day} ")
        expect(gm.locator("#toast")).to_be_hidden()
    finally:
        for program in programs:
            program.kill()
            program.communicate()


def test_a_notebook_shows_the_screen_in_a_frame(serve, browser):
    server, *_ = serve(new_game())
    page = browser.new_page()
    page.set_content(server._repr_html_())
    expect(page.frame_locator("iframe").locator("#when")).to_contain_text("Day 1")
    page.close()

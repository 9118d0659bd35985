"""Records the replays in this folder again: `python -m seeds.replays.record`.

Run it when the generator's or the engine's version is raised.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import worldgen as wg

HERE = Path(__file__).parent
RIVALS = {"name": "Серые Гуси", "supplies": 12, "characters": [{"name": "Odo", "brawn": 4, "cunning": 3}]}


def settlements(game: wg.Campaign) -> list[str]:
    """The addresses of the settlements that a road leads to, nearest first."""
    sites = game.sites()
    on_roads = sites["hex_id"].is_in([*game.world.roads["hex_id"], *game.world.roads["to_hex_id"]])
    return sites.filter(on_roads & (sites["rank"] > 0) & (sites["miles"] > 0))["address"].to_list()


def settle(game: wg.Campaign) -> None:
    while game.pending:
        game.answer(auto=True)


def overland() -> wg.Campaign:
    """Outfitting, real dice, a split, a forced march, doom, a rewind and a changed sheet."""
    game = wg.Campaign(wg.generate(seed=42, size=(24, 18), season="Summer"))
    game.rumours()
    game.join({"characters": [{"name": "Wren", "brawn": 3}], "animals": [{"name": "Ash", "kind": "Horse"}]})
    game.mount("Wren", "Ash")
    game.buy(supplies=10)
    game.invent("Mapping", {"stat": "cunning"})
    question = game.travel(settlements(game)[1], days=1, do={"Wren": "mapping"}, dice="all").pending
    assert question is not None
    game.answer(*[1] * question.count)
    settle(game)
    game.split("Stragglers", ["Pell", "Thistle"])
    game.rest(auto=True, party="Stragglers")
    game.rest(auto=True)
    game.merge("Stragglers")
    game.travel(direction="N", days=2, march=1, auto=True)
    game.search(auto=True)
    game.delve(90, "Dangerous")
    game.overrule(doom=12, stress={"Wren": 11})
    game.spend_doom()
    game.encounter("Wolf", night=True)
    game.end_encounter("fled", stress=1, note="They kept the bacon.")
    game.leave("Wren")
    game.rest(days=6, auto=True)
    game.rewind(game.status().day - 3)
    game.overrule(weather="Hailstorm", days=2, supplies=40)
    game.travel(game.world.start, auto=True)
    game.edit(game.world.rivers.join(game.world.hexes, "hex_id")["address"][0], remove_river=True)
    game.set_character("Isolde", level=4, class_="Ranger", gear=["Longbow", "Rapier"], drop="Bow")
    return game


def journeys() -> wg.Campaign:
    """One journey played to its end, and one rested and then abandoned."""
    game = wg.Campaign(wg.generate(seed="long road", size=(30, 24), season="Autumn"))
    game.start_journey(settlements(game)[2], auto=True)
    game.start_journey(game.world.start)
    settle(game)
    game.journey_rest(auto=True)
    game.travel(days=1, auto=True)
    game.abandon_journey(auto=True)
    return game


def edits() -> wg.Campaign:
    """A classic map under house rules, with every edit, a second party, a ship and another plane."""
    rules = {"travel": {"pace": "hexes"}}
    game = wg.Campaign(wg.generate(seed=-7, size=(8, 6), style="classic", season="Summer", rules=rules))
    col, row = game.world.start
    game.edit((col, row + 1), biome="Sea", note='The "Deep" <mere>')
    game.board()
    game.disembark()
    game.edit("01.01", danger="Deadly", add_site="Windmill", name="風車", road_to="03.01")
    game.rename_site("風車", "Old Grinder")
    game.reveal_site("Old Grinder")
    game.hide_site("Old Grinder")
    game.edit("Old Grinder", write={"occupant": "Six ogres grind bones."}, cleared=True)
    game.edit("02.01", remove_road=True)
    game.edit("05.05", reveal=True, radius=1)
    game.edit(game.world.name, rename="Elsewhere")
    game.remove_site("Old Grinder")
    game.reroll("02.02")
    game.grow(2, ["west", "north"])
    game.add_party(RIVALS, at="w1.n1")
    game.rest(days=2, auto=True)
    game.house_rules({"travel": {"pace": "miles"}, "seasons": {"Summer": ["Unchanged", "Thick Mist"]}})
    game.travel(direction="NW", days=3, auto=True, party="серые гуси")
    game.portal("Otherworld")
    game.rest(auto=True)
    return game


def delving() -> wg.Campaign:
    """A site explored by lantern, with every mark, and with rooms changed."""
    game = wg.Campaign(wg.generate(seed=42, size=(12, 10)))
    site = game.site(game.world.doors.filter(kind="secret")["site_id"][0])
    game.overrule(at=site.address)
    game.reveal_site(site.name)
    game.enter(site.name, light="lantern")
    game.go()
    secret = site.doors.filter(kind="secret").row(0, named=True)
    game.mark("door", secret["to_room"], room=secret["room"])
    game.mark("foe", room=site.denizens["room"][0])
    game.mark("treasure", room=site.treasures["room"][0])
    game.edit(site.name, room=2, reroll=True, rename="Boot room", write={"aloud": "Boots, in pairs."})
    game.go(2)
    game.exit()
    game.mark("cleared", site=site.name)
    return game


def errands() -> wg.Campaign:
    """A purse, an evening in town, a job done and one failed, and the GM's changes to the townsfolk."""
    game = wg.Campaign(wg.generate(seed=42, size=(16, 14)))
    game.overrule(purse=100.5)
    game.rumours()
    game.meet(game.people().rows[1].name)
    game.purchase("Supplies", 2)
    game.take_job(1)
    game.take_job(2)
    site = game.site(game.jobs("1").rows[0].to_site_id)
    game.mark("treasure", site=site.name, room=site.treasures.filter(site.treasures["gp"] > 0)["room"][0])
    game.sell()
    game.finish_job(1)
    game.fail_job(2)
    game.amend("person", game.people().rows[1].name, remove=True, reveal=True)
    game.amend("shop", "The Tin Ear", add=True, set={"kind": "sage"})
    return game


def seasons() -> wg.Campaign:
    """The factions left to themselves, then hurried, overruled and fought; and a stroke of the brush."""
    game = wg.Campaign(wg.generate(seed=42))
    game.pace("brisk")
    game.rest(days=45, auto=True)
    wild = [row for row in game.factions().rows if not row["person_id"]]
    game.amend_faction(wild[0]["faction_id"], advance=6)
    game.strike(game.news.filter(kind="sign")["news_id"][-1])
    game.edit(wild[1]["site_id"], cleared=True)
    game.paint(["16.10", "16.11"], biome="swamp")
    game.rest(days=15, auto=True)
    return game


if __name__ == "__main__":
    for play in (overland, journeys, edits, delving, errands, seasons):
        with TemporaryDirectory() as folder:
            replay = play().save_replay(Path(folder) / "replay")
            (HERE / f"{play.__name__}.replay").write_bytes(replay.read_bytes())

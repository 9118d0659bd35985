"""Records saves with what they showed, under whichever release is imported: `python record.py FORMAT`.

Run it once for each format, when that is released. A released format's files must never be made again.
"""

import json
import lzma
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import worldgen as wg

HERE = Path(__file__).parent
RIVALS = {"name": "Серые Гуси", "supplies": 12, "characters": [{"name": "Odo", "brawn": 4, "cunning": 3}]}
PLACE, STEP = ("hex_id", "col", "row"), ("col", "row", "to_col", "to_row")
# Columns are named, so that a later release may add others.
SHOWN = {
    "hexes": (*PLACE, "biome", "variant", "variant_name", "landscape"),
    "sites": (*PLACE, "site_id", "kind", "name", "rank", "approach", "population", "trade", "inn"),
    "rumours": ("day", "heard_at", "name", "kind", "text", "bearing", "miles", "pin_hex_id", "site_id"),
    "roads": (*STEP, "name"),
    "rivers": (*STEP, "flow"),
    "trail": (*PLACE, "party", "track", "leg", "day", "camp"),
}
PLAYED = {
    "days": ("day", "party", "address", "miles", "weather", "supplies", "water"),
    "log": ("day", "party", "kind", "character", "address", "amount"),
    "rolls": ("day", "party", "character", "purpose", "faces"),
}
SECRETS = {"hexes": ("danger", "description"), "sites": ("secret", "hook", "hidden"), "rumours": ("truth",)}
STATUS = ("world", "plane", "date", "weather", "address", "believed_address", "place", "supplies", "doom")


def digest(frame, columns):
    rows = frame.select(columns).rows()
    return f"{len(rows)} rows, {sha256(json.dumps(rows).encode()).hexdigest()[:8]}"


def shown(game):
    """What the GM and each party see, as counts and digests."""
    seen = {"fingerprint": game.fingerprint, "pending": game.pending and game.pending.key}
    for party in game.parties:
        status = game.status(party)
        seen[party] = " | ".join(str(getattr(status, name)) for name in STATUS)
        for plane in sorted({"Material", status.plane}):
            for player in (False, True):
                view, parts = game.view(player=player, party=party, plane=plane), []
                for name, columns in SHOWN.items():
                    secrets = () if player else SECRETS.get(name, ())
                    parts.append(f"{name} {digest(getattr(view, name), columns + secrets)}")
                parts += [f"{name} {digest(view.tables[name], columns)}" for name, columns in PLAYED.items()]
                seen[f"{party}, {plane}, {'players' if player else 'GM'}"] = "; ".join(parts)
    return seen


def shown_on_the_way_back(game):
    """Now, and after each undo back to the founding."""
    seen = [shown(game)]
    for _ in range(game.history.height - 1):
        game.undo()
        seen.append(shown(game))
    return seen


def towns(game):
    sites = game.sites()
    on_roads = sites["hex_id"].is_in([*game.world.roads["hex_id"], *game.world.roads["to_hex_id"]])
    return sites.filter(on_roads & (sites["rank"] > 0) & (sites["miles"] > 0))["address"].to_list()


def mid_journey(folder):
    """Stopped at a question on the road, after a rumoured site was renamed and the home town's hex edited."""
    game = wg.Campaign(wg.generate(seed="long road", size=(24, 18), season="Autumn"))
    game.rumours()
    heard = game.view(player=True).rumours["name"]
    game.start_journey(towns(game)[-1])
    while game.pending:
        game.answer(auto=True)
        game.undo()
        game.answer()
        if not game.pending and game.status().journey.encounters_met == 0:
            game.travel(days=1, auto=True)
            game.rename_site(next(name for name in heard if name in game.world.sites["name"]), "Elsewhere")
            game.set_biome(game.world.start, "Desert")
    game.travel(days=3, dice="all")
    return game


def another_plane(folder):
    """Under two sets of house rules, lost in the Otherworld, with a future left behind."""
    rules = {"travel": {"pace": "hexes"}, "prose": {"inn": ["The Only Inn"]}}
    game = wg.Campaign(wg.generate(seed=-7, size=(8, 6), style="classic", season="Summer", rules=rules))
    game.search(auto=True)
    game.house_rules({"landscapes": {"Woods": {"miles": 9}}, "seasons": {"Summer": ["Warm & Clear"]}})
    game.portal("Otherworld")
    game.rest(days=3, auto=True)
    game.rewind(3)
    game.overrule(at="08.06", believed="01.06")
    return game


def own_land(folder):
    ring = [[-9.0, 53.0], [-8.2, 53.0], [-8.2, 53.5], [-9.0, 53.5], [-9.0, 53.0]]
    (folder / "land.geojson").write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}))
    game = wg.Campaign(wg.generate(1, land=folder / "land.geojson", season="Summer"))
    game.travel(direction="N", days=1, auto=True)
    game.grow(2, "west")
    game.add_road(game.world.start, (game.world.start[0] + 2, game.world.start[1]), "The Long Mile")
    return game


def two_parties(folder):
    """With a split and a merge, every edit, and a future in which the home town is gone."""
    game = wg.Campaign(wg.generate(seed=42, size=(16, 12), season="Summer"))
    home = game.status().place
    game.add_party(RIVALS, at=towns(game)[0])
    game.rumours(party=RIVALS["name"])
    game.split("Stragglers", ["Pell"])
    game.merge("Stragglers")
    game.travel(towns(game)[0], auto=True)
    game.remove_site(home)
    game.undo()
    game.edit("02.02", biome="Swamp", danger="Deadly", add_site="Windmill", name="風車", note="Keep out.")
    game.reveal_site("風車")
    game.rename_site(home, "New Home")
    game.reroll("03.03")
    return game


if __name__ == "__main__":
    for play in (mid_journey, another_plane, own_land, two_parties):
        stem = f"format-{sys.argv[1]}-{play.__name__.replace('_', '-')}"
        with TemporaryDirectory() as name, play(Path(name)) as game:
            (HERE / f"{stem}.db.xz").write_bytes(lzma.compress(game.save(name).read_bytes()))
            futures = [shown(game.fork(future=future.id)) for future in game.futures[-1:]]
            holds = {"last future": futures, "back": shown_on_the_way_back(game)}
            (HERE / f"{stem}.json").write_text(
                json.dumps(holds, indent=1, ensure_ascii=False) + "\n", "utf-8"
            )

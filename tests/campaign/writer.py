"""Programs that write to a save while a test kills them, races them or takes their disk away."""

import os
import shutil
import sys
from itertools import count
from tempfile import TemporaryDirectory

import worldgen as wg
from worldgen.campaign.store.errors import LostRace


def command(game, number):
    """The same endless script for the writer and for the campaign that it is compared with."""
    return (
        lambda: game.rest(4, auto=True),
        lambda: game.note("01.01", f"note {number}"),
        lambda: game.overrule(supplies=40 + number % 9),
        lambda: game.undo(),
    )[number % 4]()


def until_killed(folder):
    game = wg.Campaign.open(folder)
    game.fork().rest(auto=True)
    print("ready", flush=True)
    for number in count():
        command(game, number)
        print(number, flush=True)


def racing(folder, name):
    game = wg.Campaign.open(folder)
    game.status()
    print("ready", flush=True)
    sys.stdin.readline()
    for number in range(40):
        try:
            game.note("01.01", f"{name}-{number}")
            print(f"{name}-{number}")
        except LostRace:
            print("lost")


def _refused(folder):
    try:
        wg.Campaign.open(folder).rest(200, auto=True)
    except wg.WorldgenError as error:
        print(error)


def without_room(folder):
    """The kernel refuses to let any file grow past the save's present size."""
    import resource

    size = os.stat(f"{folder}/campaign.db").st_size  # noqa: PTH116
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    _refused(folder)


def without_permission(folder):
    # Load all the code first, and then stop being root, whom no permission binds.
    with TemporaryDirectory() as spare:
        shutil.copy(f"{folder}/campaign.db", spare)
        wg.Campaign.open(spare).rest(auto=True)
    if os.geteuid() == 0:
        os.setuid(65534)
    print(wg.Campaign.open(folder).status().day)
    _refused(folder)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])

"""Makes a save of any released format ready to play."""

from worldgen.campaign import schema
from worldgen.campaign.save import Save
from worldgen.campaign.shelf import Shelf


def opened(save: Save) -> Shelf:
    if save.read(lambda: schema.format_of(save)) < schema.FORMAT:
        from worldgen.campaign.migrations import upgrade

        upgrade(save)
    return Shelf(save)

"""Makes a save of any released format ready to play."""

from worldgen.campaign.store import schema
from worldgen.campaign.store.blobs import BlobStore
from worldgen.campaign.store.save import Save


def opened(save: Save) -> BlobStore:
    if save.read(lambda: schema.format_of(save)) < schema.FORMAT:
        from worldgen.campaign.migrations import upgrade

        upgrade(save)
    return BlobStore(save)

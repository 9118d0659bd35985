"""A settlement's table of rumours, with as many rows as a die has faces."""

from worldgen.model.world import WorldData
from worldgen.society.towns.model import Gossip, Town

_DICE = (6, 8, 10, 12, 20)
_JOBS_TALKED_OF = 3
_TRUTHS = {
    "true": "It is where they say.",
    "distorted": "But it is a hex or two from there.",
    "false": "It lies another way.",
}


def gossip_of(world: WorldData, town: Town) -> list[Gossip]:
    """The rows that follow its rumours of sites."""
    told = world.rumours.filter(heard_at_id=town.site_id).height
    jobs = [job for job in town.jobs if job.state == "open" and job.talk][:_JOBS_TALKED_OF]
    rows = [Gossip(job.talk, True, f"Job {job.job_id}.") for job in jobs] + list(town.gossip)
    needed = told + sum(not row.spare for row in rows)
    sides = min((sides for sides in _DICE if needed <= sides <= told + len(rows)), default=0)
    sides = sides or max((sides for sides in _DICE if told <= sides <= told + len(rows)), default=needed)
    return rows[: sides - told]


def rumour_table(world: WorldData, town: Town) -> list[Gossip]:
    addresses = dict(world.sites["site_id", "address"].rows())
    rows = []
    for site_id, text, truth in world.rumours.filter(heard_at_id=town.site_id)[
        "site_id", "text", "truth"
    ].rows():
        where = f" Hex {addresses[site_id]}." if site_id in addresses else ""
        rows.append(Gossip(text, truth != "false", _TRUTHS.get(truth, "") + where))
    return rows + [Gossip(f"'{row.says}'", row.true, row.truth) for row in gossip_of(world, town)]

"""Asks the server what a browser would."""

import html
import json
import re
from functools import cache

import httpx

import worldgen as wg


@cache
def world():
    return wg.generate(seed=42, season="Summer", day=10)


def new_game():
    return wg.Campaign(world())


class Tab(httpx.Client):
    def __init__(self, url):
        self.origin = "/".join(url.split("/")[:3])
        super().__init__(
            base_url=url, headers={"Origin": self.origin}, trust_env=False, timeout=30, verify=False
        )

    def follow(self, route="", have=None, **wish):
        return self.post("follow", json={"wish": {"route": route, **wish}, "have": have or {}})

    def parts(self, route="", **wish):
        return {
            name: value for name, (_, value) in self.follow(route, **wish).raise_for_status().json().items()
        }

    def stamps(self, route=""):
        return {name: stamp for name, (stamp, _) in self.follow(route).json().items()}

    def give(self, command, revision=None, party=None, **options):
        revision = self.parts()["frame"].get("revision", -1) if revision is None else revision
        return self.post(
            "do", json={"order": {"command": command, **options}, "revision": revision, "party": party}
        )


def links_in(parts):
    markup = parts["page"]["html"] + parts["frame"]["tabs"] + parts["frame"]["dock"]
    markup += parts["frame"].get("tools", "") + (parts["plan"]["svg"] if parts["plan"] else "")
    found = re.findall(r'<a href="#([^"]*)"', markup)
    return [
        *map(html.unescape, found),
        *parts["page"]["links"].values(),
        *dict(parts["page"]["crumbs"]).values(),
    ]


def orders_in(markup):
    """Of the buttons that can be pressed."""
    buttons = re.findall(r'<button data-order="([^"]*)"([^>]*)>', markup)
    return [json.loads(html.unescape(order)) for order, rest in buttons if "disabled" not in rest]


def into_a_site(game):
    """Takes the first job that leads to a room, and goes in there."""
    job = next(job for job in game.jobs().rows if job.to_room and job.state == "open")
    game.take_job(job.job_id)
    game.overrule(at=game.site(job.to_site_id).address)
    game.enter(job.to_site_id)
    return job

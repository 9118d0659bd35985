"""What a ware costs a party today."""

from travel.rules.daily import Prices
from worldgen.society.powers.markets import Market
from worldgen.society.towns.model import Ware

_PERCENT_A_JOB, _MOST_JOBS = 5, 4
MOST_PAID = {1: 100, 2: 1_000, 3: None}
"""In gold, for one treasure, by the settlement's rank."""


def price_of(
    ware: Ware, prices: Prices, rank: int, season: str, market: Market, favour: int = 0
) -> int | None:
    """In copper; None if it is not to be had. Jobs done there lower it, and jobs failed raise it."""
    if (share := ware.seasons.get(season, 100)) == 0 or (market.shut and ware.gives != "supplies"):
        return None
    if ware.gives == "supplies":
        return prices.of_a_supply(rank, season, market.percent)
    if ware.gives == "passage":
        return prices.passage
    goodwill = 100 - _PERCENT_A_JOB * max(-_MOST_JOBS, min(_MOST_JOBS, favour))
    copper = ware.cp * share * market.percent * goodwill // 1_000_000
    # Nobody haggles past two figures.
    return max(min(1, ware.cp), round(copper, min(0, 2 - len(str(copper)))))

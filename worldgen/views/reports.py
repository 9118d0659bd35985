"""A party's days in words."""

from collections.abc import Iterable
from itertools import groupby

from travel.text.report import report
from worldgen.base.calendar import Date
from worldgen.campaign.store.records import Entry
from worldgen.grid.addresses import address_of
from worldgen.views.secrecy import DayReport


def day_reports(entries: Iterable[Entry], start: Date, remarks: bool) -> list[DayReport]:
    """One report for each day. The campaign's own `remarks` go in the GM's part, if asked for."""
    reports = []
    for (party, day), steps in groupby(entries, lambda entry: (entry.party, entry.day)):
        aloud: list[str] = []
        gm: list[str] = []
        told = []
        for record in (step.record for step in steps):
            told.append(part := report(record.events, address_of, record.colour, record.asides))
            aloud += part.aloud
            gm += [remark.text for remark in record.remarks if remarks] + part.gm
        tally = [line for part in told for line in part.tally]
        quiet = all(part.quiet for part in told if part.aloud) and any(part.quiet for part in told)
        reports.append(DayReport(day, str(start.plus(day - 1)), party, aloud, gm, tally, quiet))
    return [day for day in reports if day.aloud or day.gm or day.tally]

"""Rows of a roster that share an address or a roll number."""

import re
from dataclasses import replace

from quizbank.rosters.roster import RosterRow, RowState


def with_repeats_marked(rows: list[RosterRow]) -> list[RosterRow]:
    places: dict[str, int] = {}
    for place, row in enumerate(rows):
        if not row.email or places.setdefault(row.email, place) == place:
            continue
        first = rows[places[row.email]]
        earlier, later = (set(re.findall(r"\w+", each.name.casefold())) for each in (first, row))
        if earlier <= later or later <= earlier:
            rows[place] = replace(row, outcome=RowState.REPEAT, reason=f"As in row {first.number}.")
            number = first.roll_number or row.roll_number
            if row.roll_number not in ("", number):
                rows[place] = rows[place].remarking(f"That row's roll number, {number}, is kept.")
            rows[places[row.email]] = replace(
                first,
                name=first.name or row.name,
                roll_number=number,
                section=first.section or row.section,
            )
        else:
            reason = f"Row {first.number} gives the same address to {first.name}, not {row.name}."
            rows[place] = replace(row, outcome=RowState.FAULT, reason=reason)
    return rows


def with_shared_numbers_marked(rows: list[RosterRow]) -> list[RosterRow]:
    """It is not a fault, since two sections may each count from 1."""
    firsts: dict[str, RosterRow] = {}
    for place, row in enumerate(rows):
        if row.outcome == RowState.NEW and row.roll_number:
            first = firsts.setdefault(row.roll_number, row)
            if first is not row:
                rows[place] = row.remarking(f"Row {first.number} has the same roll number.")
    return rows

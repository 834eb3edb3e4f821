"""Bringing a drawn entry up to date when a corrected version has changed the list it came from.

From `choice([["sigmoid", 0.5], ["tanh", 2]])` a variant stores `["sigmoid", 0.5]`. The student saw
"sigmoid", which must stay. They never saw the 0.5, which the corrected list may put right.
"""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from random import Random
from typing import Any

import numpy as np

from quizbank.engine.expressions import Drawing, Replaying, Run
from quizbank.engine.expressions.noise import comparable
from quizbank.engine.expressions.recording import Draw
from quizbank.engine.expressions.values import as_array
from quizbank.engine.faults import DrawError
from quizbank.engine.template import Template
from quizbank.engine.variant import Record, Variant, reopen

Path = tuple[int, ...]


def with_corrected_facts(variant: Variant, corrected: Template) -> Record:
    """Its record, with what the student never saw of each drawn entry as `corrected` has it.

    Raises `DrawError` if an entry has changed and cannot be found again.
    """
    record = variant.record()
    if _sources(variant.template) == _sources(corrected):
        return record
    record["samples"] = copy.deepcopy(variant.samples)
    old = {(call.name, call.number): call for call in _calls(variant.template, record)}
    for call in _calls(corrected, record):
        before = old.get((call.name, call.number))
        if before and before.pool != call.pool:
            for path in call.picks():
                _correct(variant, record, _Pick(call, path), before.pool)
    return record


def _sources(template: Template) -> list[tuple[str, str]]:
    return [(variable.name, variable.calculation.source) for variable in template.variables]


class _Onlooker(Random):
    """Notes the list that a sampler draws from."""

    pool: Sequence[Any] = ()
    took_several = False

    def choice(self, seq: Any) -> Any:
        self.pool = seq
        return super().choice(seq)

    def sample(self, population: Any, k: int, **_: Any) -> list[Any]:
        self.pool, self.took_several = population, True
        return super().sample(population, k)


@dataclass
class _Call:
    """One call of a sampler that draws from a list."""

    name: str
    number: int
    line: int
    pool: list[Any]
    depth: int  # how deep in `value` the entries lie
    value: list[Any]  # holds the call's result as plain lists, so that a path can reach all of it
    is_array: bool

    def picks(self) -> list[Path]:
        paths: list[Path] = [(0,)]
        for _ in range(self.depth):
            paths = [(*path, at) for path in paths for at in range(len(_at(self.value, path)))]
        return paths


class _Watching(Replaying):
    def __init__(self, name: str, line: int, given: Sequence[Any]) -> None:
        super().__init__(given)
        self.name, self.line = name, line
        self.calls: list[_Call] = []

    def give(self, draw: Draw, shape: list[int]) -> Any:
        value, onlooker = super().give(draw, shape), _Onlooker(0)
        draw(onlooker)
        if isinstance(onlooker.pool, list):
            depth = len(shape) or int(onlooker.took_several)
            pool, is_array = _plain(onlooker.pool), isinstance(value, np.ndarray)
            self.calls.append(
                _Call(self.name, self.used - 1, self.line, pool, depth, [_plain(value)], is_array)
            )
        return value


def _calls(template: Template, record: Record) -> Iterator[_Call]:
    """A variable is worked out only after its calls are handed over, and perhaps corrected."""
    scope: dict[str, Any] = {}
    run = Run()
    for variable in template.variables:
        name, calculation = variable.name, variable.calculation
        if variable.samples:
            if name not in record["samples"]:
                return  # `rederive` says so
            run.sampler = watching = _Watching(name, calculation.line, record["samples"][name])
            calculation.value(scope, run)
            yield from watching.calls
            run.sampler = Replaying(record["samples"][name])
        scope[name] = calculation.value(scope, run)


@dataclass(frozen=True)
class _Pick:
    call: _Call
    path: Path

    def put(self, record: Record, entry: Any) -> None:
        call, encoder = self.call, Drawing(Random(0))
        _at(call.value, self.path[:-1])[self.path[-1]] = entry
        encoder.give(lambda _: as_array(call.value[0]) if call.is_array else call.value[0], [])
        record["samples"][call.name][call.number] = encoder.given[0]


def _correct(variant: Variant, record: Record, pick: _Pick, old_pool: Sequence[Any]) -> None:
    entry, pool = _at(pick.call.value, pick.path), pick.call.pool
    if comparable(entry) in map(comparable, pool):
        return
    served = _wording(variant.template, variant.record())

    def reads_the_same(other: Any) -> bool:
        pick.put(record, other)
        wording = _wording(variant.template, record)
        pick.put(record, entry)
        return wording == served

    facts = dict(_facts(entry))
    unseen = {path for path in facts if reads_the_same(_altered(entry, path))}
    if not unseen:
        return
    in_its_place = [new for old, new in zip(old_pool, pool, strict=False) if old == entry] * (
        len(pool) == len(old_pool)
    )
    alike = [new for new in pool if _agrees(new, facts, facts.keys() - unseen)]
    if len({comparable(new) for new in alike}) > 1:
        alike = [new for new in in_its_place if new in alike]
    if alike and reads_the_same(alike[0]):
        pick.put(record, alike[0])
    elif not any(_agrees(new, facts, unseen) for new in in_its_place):
        raise DrawError(
            f"`{pick.call.name}` drew `{str(entry)[:80]}`, which cannot be found in the corrected "
            "list. Keep what students saw of an entry as it was, and correct only the rest.",
            pick.call.line,
        )


def _wording(template: Template, record: Record) -> object:
    try:
        variant = reopen(template, record)
        return variant.question(), [part.shown_texts for part in variant.parts]
    except DrawError:
        return None


def _facts(entry: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if isinstance(entry, list):
        for at, item in enumerate(entry):
            yield from _facts(item, (*path, at))
    else:
        yield path, entry


def _agrees(entry: Any, facts: dict[Path, Any], paths: set[Path]) -> bool:
    theirs = dict(_facts(entry))
    return all(path in theirs and theirs[path] == facts[path] for path in paths)


def _altered(entry: Any, path: Path) -> Any:
    if path:
        return [
            _altered(item, path[1:]) if at == path[0] else item for at, item in enumerate(entry)
        ]
    if isinstance(entry, str):
        return f"{entry}x"
    return not entry if entry is None or isinstance(entry, bool) else entry + 1


def _at(value: Any, path: Path) -> Any:
    return reduce(getitem, path, value)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return [_plain(item) for item in value] if isinstance(value, list) else value

"""What any topology should satisfy."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import NamedTuple

from . import _checks, _native
from ._cells import Cell
from ._errors import InputError
from ._space import Topology, as_space

LAWS = (
    "mutual_links",
    "nothing_dropped",
    "pure_function",
    "lattice_agrees",
    "readers_agree",
    "mutual_weights",
    "no_self_links",
    "no_repeats",
    "even_degree",
    "connected",
    "distinct_neighbourhoods",
)


class Finding(NamedTuple):
    """A law that is broken. That is only a remark unless `is_failure`."""

    broken: str
    is_failure: bool
    counterexample: str


@dataclasses.dataclass(frozen=True, repr=False)
class LawReport:
    """True when nothing failed. It shows each finding, and how far it looked."""

    findings: list[Finding]
    cells_checked: int
    is_sample: bool

    def breaks(self, law: str) -> bool:
        """Whether the law was found broken, as a failure or as a remark."""
        _checks.choice("a law", law, LAWS)
        return any(finding.broken == law for finding in self.findings)

    def __bool__(self) -> bool:
        return not any(finding.is_failure for finding in self.findings)

    def __repr__(self) -> str:
        lines = [f"{'failure' if fails else 'remark'} ({law}): {example}" for law, fails, example in self.findings]
        extent = "a sample" if self.is_sample else "the whole topology"
        return "\n".join([*(lines or ["every law holds"]), f"checked {extent}: {self.cells_checked} cells"])


def check_laws(
    topology: Topology,
    start: Cell = None,
    *,
    require: Iterable[str] = (),
    allow: Iterable[str] = (),
    sample: int = 2000,
) -> LawReport:
    """Looks for a counterexample to each law.

    Args:
        topology: A finite one is checked whole.
        start: The cell from which an infinite one is sampled, if not its origin.
        require: Remarks to treat as failures, such as "even_degree".
        allow: Failures to treat as remarks, such as "mutual_links" on a directed graph.
        sample: How many cells of an infinite topology to visit.
    """
    space = as_space(topology)
    required, allowed = (
        {LAWS[_checks.choice("a law", law, LAWS)] for law in _checks.items("laws", laws)} for laws in (require, allow)
    )
    if start is None and space.origin is None and not space.is_finite:
        raise InputError("say where to start, as in check_laws(function, start=cell)")
    starts = [] if start is None else [start]
    found, cells, is_sample = _native.check_laws(
        space._native, space._form, starts, _checks.integer("sample", sample, 1)
    )
    findings = []
    for spelling, is_failure, example in found:
        law = spelling.replace(" ", "_").replace("-", "_")
        findings.append(Finding(law, (is_failure or law in required) and law not in allowed, example))
    return LawReport(findings, cells, is_sample)

"""Property testing: laws of topologies, ready properties, and strategies. All but the laws need Hypothesis."""

from ._laws import Finding, LawReport, check_laws
from ._properties import Verdict, commutes_with, covers, engines_agree, influence_is_local, same_topology, steps_compose
from ._strategies import cells_on, many_state_rules_for, points, rules_for, worlds_on

__all__ = [
    "Finding", "LawReport", "Verdict", "cells_on", "check_laws", "commutes_with", "covers", "engines_agree",
    "influence_is_local", "many_state_rules_for", "points", "rules_for", "same_topology", "steps_compose", "worlds_on",
]  # fmt: skip

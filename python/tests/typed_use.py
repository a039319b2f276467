"""What mypy must accept and, where a line is ignored, refuse. It is never run."""

from pathlib import Path

import numpy

import gridtour
from gridtour.typing import Problem

problem: Problem = {"map": numpy.zeros((3, 3)), "start": (0, 0), "stops": [[1, 2], {"at": (2, 2)}], "return": True}
cost: float = gridtour.solve(problem, progress=lambda state: print(state["gap"]))["cost"]
names: list[str] = gridtour.Planner(Path("floor.txt")).matrix({"stops": numpy.ones((4, 2))})["names"]
bins: list[str] = gridtour.picks({"orders": [{"order": 1, "bin": "A"}], "bins": "bins.csv"})["trips"][0]["bins"]
gridtour.check(["S.*"], gridtour.solve({"rows": ["S.*"], "vehicles": [{"count": 2}]}))

misspelt: Problem = {"stopz": []}  # type: ignore[typeddict-unknown-key]
five_moves: Problem = {"moves": 5}  # type: ignore[typeddict-item]
gridtour.solve(problem)["length"]  # type: ignore[typeddict-item]

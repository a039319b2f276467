"""Solves a round trip with OR-Tools: or_tools.py routing|cp-sat MATRIX.json SECONDS.

Prints the cost, whether it is proven, and the seconds of solving on one thread.
"""

import json
import sys
import time

from ortools.constraint_solver import pywrapcp
from ortools.sat.python import cp_model


def routing(costs: list[list[int]], limit: int) -> tuple[int, bool]:
    """The routing library with its default search."""
    model = pywrapcp.RoutingModel(pywrapcp.RoutingIndexManager(len(costs), 1, 0))
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(costs))
    parameters = pywrapcp.DefaultRoutingSearchParameters()
    parameters.time_limit.seconds = limit
    return model.SolveWithParameters(parameters).ObjectiveValue(), False


def cp_sat(costs: list[list[int]], limit: int) -> tuple[int, bool]:
    """One circuit constraint, with the full linear relaxation. The cost is 0 if it finds no route."""
    model = cp_model.CpModel()
    arcs = [(a, b, model.NewBoolVar("")) for a in range(len(costs)) for b in range(len(costs)) if a != b]
    model.AddCircuit(arcs)
    model.Minimize(sum(costs[a][b] * used for a, b, used in arcs))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = limit
    solver.parameters.num_search_workers = 1
    solver.parameters.linearization_level = 2
    status = solver.Solve(model)
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return round(solver.ObjectiveValue()) if found else 0, status == cp_model.OPTIMAL


def main() -> None:
    with open(sys.argv[2], encoding="utf-8") as file:
        costs = json.load(file)["costs"]
    began = time.process_time()
    cost, proven = {"routing": routing, "cp-sat": cp_sat}[sys.argv[1]](costs, int(sys.argv[3]))
    print(json.dumps({"Cost": cost, "Proven": proven, "Seconds": time.process_time() - began}))


if __name__ == "__main__":
    main()

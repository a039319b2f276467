"""Times small calls of the installed Python package against a start of the command for each. Answers are checked."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import gridtour

EXAMPLES = Path(__file__).absolute().parents[1] / "examples"
PROGRAM = Path(gridtour.__file__).with_name("gridtour")


def report(name: str, calls: int, cost: float, run: Callable[[], float]) -> None:
    times = []
    for _ in range(calls):
        began = time.perf_counter()
        found = run()
        times.append(1000 * (time.perf_counter() - began))
        if found != cost:
            raise SystemExit(f"{name}: the cost is {found}, not {cost}")
    print(f"{name:32} median {statistics.median(times):6.2f} ms, slowest {max(times):6.2f} ms")


def by_command(*arguments: str | Path) -> float:
    return json.loads(subprocess.check_output([PROGRAM, "solve", *arguments, "--format", "json"]))["cost"]


def main() -> None:
    row, museum, office = "*..S.*.....*", EXAMPLES / "museum.txt", EXAMPLES / "robot/problem.json"
    report("the first call", 1, 14, lambda: gridtour.solve([row])["cost"])
    report("one row: solve", 2000, 14, lambda: gridtour.solve([row])["cost"])
    report("one row: the command", 200, 14, lambda: by_command("--rows", row))
    for path in (museum, office):
        cost = by_command(path)
        report(f"{path.name}: solve", 2000, cost, lambda path=path: gridtour.solve(path)["cost"])
        report(f"{path.name}: the command", 200, cost, lambda path=path: by_command(path))


if __name__ == "__main__":
    main()

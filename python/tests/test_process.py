import os
import pickle
import signal
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

import gridtour
from gridtour import _process
from gridtour.typing import Problem, Progress


def child() -> subprocess.Popen[bytes]:
    return _process.current()._child


def run_script(text: str, problem: Problem) -> subprocess.CompletedProcess[bytes]:
    """Run Python in a group of its own. This returns once all who share its standard error have ended."""
    prelude = "import gridtour, os, pickle, signal, sys\nproblem = pickle.load(sys.stdin.buffer)\n"
    command = [sys.executable, "-X", "dev", "-W", "ignore::DeprecationWarning", "-c", prelude + textwrap.dedent(text)]
    return subprocess.run(command, input=pickle.dumps(problem), capture_output=True, timeout=60, start_new_session=True)


def test_progress_can_end_a_search(endless: Problem) -> None:
    heard: list[Progress] = []

    def enough(state: Progress) -> None:
        heard.append(state)
        raise StopIteration

    result = gridtour.solve(endless, time_limit=None, progress=enough)
    assert len(heard) == 1
    assert heard[0]["lower_bound"] <= result["cost"] <= heard[0]["cost"]


def test_an_error_in_progress_leaves_the_same_process_usable(endless: Problem) -> None:
    before = child()
    with pytest.raises(ZeroDivisionError):
        gridtour.solve(endless, time_limit=None, progress=lambda _: 1 / 0)
    assert gridtour.solve(["S.*"])["cost"] == 2
    assert child() is before


def test_ctrl_c_keeps_the_best_route(endless: Problem) -> None:
    script = """
        import threading
        press = threading.Timer(0.01, os.killpg, (0, signal.SIGINT))  # as a terminal does: to the whole group
        try:
            gridtour.solve(problem, time_limit=None, progress=lambda _: press.ident or press.start())
        except KeyboardInterrupt as interrupt:
            gridtour.check(problem, interrupt.result)
            print(interrupt.result["status"], gridtour.solve(["S.*"])["cost"])
    """
    done = run_script(script, endless)
    assert (done.stdout, done.stderr) == (b"feasible 2\n", b"")


def test_ctrl_c_keeps_the_best_picks() -> None:
    orders = [{"order": i // 5, "bin": f"B{i}", "x": i * 7 % 60, "y": i * i % 59} for i in range(400)]

    def press(_: object) -> None:
        raise KeyboardInterrupt

    problem = {"map": ["." * 60] * 60, "start": (0, 0), "orders": orders, "cart": 3}
    with pytest.raises(gridtour.Interrupted) as caught:
        gridtour.picks(problem, time_limit=None, progress=press)
    assert sum(len(trip["orders"]) for trip in caught.value.result["trips"]) == 80


def test_threads_get_their_own_answers_during_a_long_search(endless: Problem) -> None:
    planner, costs = gridtour.Planner(["S" + "." * 200]), []

    def meanwhile(_: Progress) -> None:
        with ThreadPoolExecutor(8) as pool:
            costs.extend(pool.map(lambda x: planner.solve({"stops": [(x, 0)]})["cost"], range(200)))
        raise StopIteration

    gridtour.solve(endless, time_limit=None, threads=1, progress=meanwhile)
    assert costs == list(range(200))


def test_a_killed_child_fails_only_the_call_in_hand(endless: Problem) -> None:
    planner, victim = gridtour.Planner(["S.*"]), child()
    with pytest.raises(RuntimeError, match="ended with status -9"):
        gridtour.solve(endless, time_limit=None, progress=lambda _: victim.kill())
    assert planner.solve()["cost"] == 2
    idle = child()
    idle.kill()
    idle.wait()
    assert planner.solve()["cost"] == 2


def test_a_fork_gets_a_child_of_its_own() -> None:
    script = """
        planner = gridtour.Planner(problem)
        forked = os.fork() == 0
        x = 1 + forked
        assert all(planner.solve({"stops": [(x, 0)]})["cost"] == x for _ in range(200))
        if not forked:
            print(os.wait()[1], planner.solve()["cost"])
    """
    done = run_script(script, {"rows": ["S..*"]})
    assert (done.stdout, done.stderr) == (b"0 3\n", b"")


def test_the_child_is_gone_when_python_exits() -> None:
    done = run_script("gridtour.solve(problem); print(gridtour._process.current()._child.pid)", {"rows": ["S*"]})
    assert done.stderr == b""
    with pytest.raises(ProcessLookupError):
        os.kill(int(done.stdout), 0)


def test_a_search_ends_when_python_is_killed(endless: Problem) -> None:
    script = "gridtour.solve(problem, time_limit=None, progress=lambda _: os.kill(os.getpid(), signal.SIGKILL))"
    assert run_script(script, endless).returncode == -signal.SIGKILL


def test_numpy_is_not_needed() -> None:
    script = "sys.modules['numpy'] = None; print(gridtour.solve(problem)['cost'])"
    assert run_script(script, {"map": [[0, 0]], "start": (0, 0), "stops": [(1, 0)]}).stdout == b"1\n"

import copy
import json
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

import gridtour
from gridtour.typing import Problem


def test_a_result_is_a_dict_with_the_fields_of_the_json() -> None:
    result = gridtour.solve({"rows": ["S.*"]})
    assert json.loads(json.dumps(result)) == {
        "status": "optimal",
        "cost": 2,
        "lower_bound": 2,
        "gap": 0,
        "steps": 2,
        "turns": 0,
        "visits": [{"stop": 0, "name": "*1", "cell": [2, 0], "at": [2, 0], "step": 2, "cost": 2}],
        "path": [[0, 0], [1, 0], [2, 0]],
        "waypoints": [[0, 0], [2, 0]],
        "skipped": [],
    }
    assert type(copy.deepcopy(result)) is dict


def test_no_route_is_a_result_with_no_picture() -> None:
    result = gridtour.solve(["S#*"])
    assert result["status"] == "infeasible"
    assert result._repr_svg_() is None


def test_a_result_draws_the_problem_as_it_was_asked() -> None:
    problem = {"rows": ["S.."], "stops": [{"name": "tap", "at": [2, 0]}]}
    result = gridtour.solve(problem)
    problem["stops"].clear()
    assert "tap" in "".join(ElementTree.fromstring(result._repr_svg_()).itertext())


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        ({"rows": ["S.?*"]}, "rows, line 1, column 3"),
        ({"rows": ["S.*"], "stopz": []}, 'problem: stopz: unknown field; did you mean "stops"?'),
        ({"rows": ["S.*"], "time_limit": 2}, "problem: time_limit: this is an option of the search, not a field; give"),
        (["010", "000"], '"walls": "1", "free": "0"'),
        (["bA@.a"], "set keys to true"),
        ({"rows": ["S.*"], "stops": [(9, 9)]}, "stops[0]"),
        ({"rows": ["S.*"], "stops": [(1, float("nan"))]}, "problem['stops'][0][1]: nan is not a finite number"),
        ({"rows": ["S.*"], "blocked": {(1, 0)}}, "problem['blocked']: a value of type set"),
        ({"rows": ["S.*"], "map": ["S.*"]}, "map"),
        ({"rows": "S.*"}, "rows: expected a list of rows"),
        ({"map": "nowhere.txt"}, "nowhere.txt"),
        ({}, "the problem has no map"),
        ("nowhere.json", "nowhere.json"),
        ("/dev/stdin", "not a regular file"),
        ("", "problem: expected a path"),
        (None, "map: expected a list of rows"),
    ],
)
def test_bad_input_gives_the_cause(problem: Problem, message: str) -> None:
    with pytest.raises(ValueError, match=re.escape(message)):
        gridtour.solve(problem)


@pytest.mark.parametrize(
    ("name", "value"),
    [("time_limit", 0), ("time_limit", "2s"), ("time_limit", float("nan")), ("gap", 2), ("seed", -1), ("threads", 0)],
)
def test_a_bad_option_is_named(name: str, value: object) -> None:
    with pytest.raises(ValueError, match=f"^{name}: "):
        gridtour.solve(["S.*"], **{name: value})


def test_warnings_point_at_the_caller() -> None:
    with pytest.warns(gridtour.InputWarning) as caught:
        gridtour.solve({"rows": ["S.#"], "stops": [(2, 0)], "snap": 1, "costs": {"~": 2}})
    assert [(w.filename, str(w.message)[:6]) for w in caught] == [(__file__, "costs:"), (__file__, 'stop "')]


def test_matrix() -> None:
    assert gridtour.matrix(["S.*#*"]) == {
        "names": ["start", "*1", "*2"],
        "costs": [[0, 2, None], [2, 0, None], [None, None, 0]],
    }


def test_a_matrix_is_whole_or_an_error(endless: Problem) -> None:
    with pytest.raises(TimeoutError, match="raise time_limit"):
        gridtour.matrix(endless, time_limit=1e-9)


def test_check_refuses_a_route_through_a_wall() -> None:
    result = gridtour.solve(["S.*", "..."])
    gridtour.check(["S.*", "..."], result)
    with pytest.raises(gridtour.CheckError, match="1,0"):
        gridtour.check(["S#*", "..."], result)


def test_a_certificate_proves_only_its_own_bound(tmp_path: Path) -> None:
    problem, proof = {"rows": ["S..", "...", "..."], "stops": [(2, 0), (0, 2), (2, 2)]}, tmp_path / "route.proof"
    gridtour.check(problem, gridtour.solve(problem, certificate=proof), certificate=proof)
    detour = gridtour.solve({**problem, "ordered": True})
    gridtour.check(problem, detour)
    with pytest.raises(gridtour.CheckError, match=r"route\.proof"):
        gridtour.check(problem, detour, certificate=proof)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("floor.txt", "replace an input"), ("no/proof", "cannot be written"), ("/dev/stdout", "regular")],
)
def test_a_certificate_goes_only_where_it_can(tmp_path: Path, name: str, cause: str) -> None:
    (tmp_path / "floor.txt").write_text("S.*")
    with pytest.raises(ValueError, match=cause):
        gridtour.solve(tmp_path / "floor.txt", certificate=tmp_path / name)


def test_picks_from_lists() -> None:
    bins = [{"bin": "A", "x": 2, "y": 1}, {"bin": "B", "x": 4, "y": 1}]
    orders = [{"order": 1, "bin": "B"}, {"order": 2, "bin": "A"}]
    problem = {"map": ["S....", "#####"], "bins": bins, "orders": orders}
    assert gridtour.picks(problem)["total_cost"] == 12
    assert gridtour.picks({**problem, "cart": 2})["total_cost"] == 8
    assert gridtour.picks({**problem, "blocked": [(3, 0)]})["status"] == "infeasible"
    with pytest.raises(ValueError, match="cart: 0 is not 1 or more"):
        gridtour.picks({**problem, "cart": 0})


SHELF = {"map": ["S..", "###"], "bins": [{"bin": "A", "x": 2, "y": 1}], "orders": [{"order": 1, "bin": "A", "kg": 9}]}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"orders": [{"job": 1, "bin": "A"}]}, "is meant with order_column"),
        ({"orders": [{"order": 1, "bin": "--lost"}]}, '"--lost" is not in bins; skip_unreachable lists apart'),
        ({"bins": [{"bin": "A", "east": 2, "y": 1}]}, "is meant with x_column"),
        ({"bins": None}, ": bins is missing"),
        ({"unit": "cm"}, "^unit: .* give cell_size"),
        ({"only": {"zone": 1}}, "^only: "),
        ({"sheet": "Monday"}, "^sheet: "),
        ({"cart_limit": {"litres": 1}}, "is meant with cart_limit"),
        ({"cart_limit": {"kg": 5}}, "its units with quantity_column"),
        ({"time_limit": 2}, "time_limit: this is an option of the search"),
    ],
)
def test_picks_names_fields_and_not_flags(fields: dict[str, object], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        gridtour.picks(SHELF | fields)


def test_picks_writes_the_files_that_the_command_does(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("floor.txt").write_text("S..\n###")
    Path("orders.csv").write_text("order,bin,x,y\n1,A,2,1\n")
    problem, kinds = {"map": "floor.txt", "orders": "orders.csv"}, ["html", "xlsx", "csv", "svg", "png"]
    assert gridtour.picks(problem, output=[f"python.{kind}" for kind in kinds])["total_cost"] == 4
    command = [Path(gridtour.__file__).with_name("gridtour"), "picks", "floor.txt", "--orders=orders.csv"]
    subprocess.check_call([*command, *(f"--output=command.{kind}" for kind in kinds)])
    for kind in kinds:
        assert Path(f"python.{kind}").read_bytes() == Path(f"command.{kind}").read_bytes(), kind

    assert gridtour.picks({**problem, "blocked": [(1, 0)]}, output=Path("none.html"))["status"] == "infeasible"
    assert not Path("none.html").exists()
    for output, cause in [("orders.csv", "replace an input"), ("no/a.html", "be written"), ("a.pdf", "must end in")]:
        with pytest.raises(ValueError, match=cause):
            gridtour.picks(problem, output=output)


def test_picks_from_workbooks(examples: Path) -> None:
    problem = {"bins": examples / "warehouse/bins.xlsx", "orders": examples / "warehouse/orders.xlsx"}
    with pytest.warns(gridtour.InputWarning) as caught:
        assert len(gridtour.picks(problem)["trips"]) == 48
    assert "the floor is drawn from the bins" in str(caught[0].message)
    assert [str(warning.message) for warning in caught if "--" in str(warning.message)] == []


def test_picks_on_a_plan_that_names_its_bins(tmp_path: Path) -> None:
    (tmp_path / "plan.csv").write_text("S,.,.\n#,#,A-1\n")
    assert gridtour.picks({"map": tmp_path / "plan.csv", "orders": [{"order": 1, "bin": "A-1"}]})["total_cost"] == 4

import json
import os
import pickle
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import numpy
import pytest

import gridtour

AROUND = {"start": (0, 0), "stops": [(2, 0)]}
CELLS = [[0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    "cells",
    [
        CELLS,
        (".#.", "..."),
        numpy.array(CELLS, dtype=bool),
        numpy.array(CELLS, dtype=float, order="F"),
        list(numpy.array(CELLS)),
        numpy.array([".#.", "..."]),
        numpy.array([list(".#."), list("...")]),
    ],
)
def test_each_form_of_a_map_is_indexed_by_row_then_column(cells: object) -> None:
    assert gridtour.solve({"map": cells, **AROUND})["path"] == [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (numpy.array([[0, 255, 0]]), "map[0][1]: 255 is not 0 for floor"),
        (numpy.array([[0, 0, numpy.nan]]), "map[0][2]: nan"),
        (numpy.zeros((2, 2, 3)), "shape (2, 2, 3)"),
        (numpy.ma.masked_equal(CELLS, 1), "masked"),
        ([0, 1], "map[0]: expected a row"),
    ],
)
def test_an_array_that_could_be_misread_is_refused(cells: object, message: str) -> None:
    with pytest.raises(ValueError, match=re.escape(message)):
        gridtour.solve({"map": cells, **AROUND})


def test_numpy_values_and_paths_go_anywhere(tmp_path: Path) -> None:
    (tmp_path / "upper.txt").write_text("...")
    problem = {
        "floors": ({"map": numpy.array(CELLS)}, {"map": tmp_path / "upper.txt"}),
        "links": [{"from": (0, 0, 0), "to": numpy.array([0, 0, 1]), "cost": numpy.float32(0.5)}],
        "start": (numpy.int64(0), 0, 0),
        "stops": numpy.array([[2, 0, 1]]),
        "return": numpy.True_,
    }
    assert gridtour.solve(problem, time_limit=numpy.float32(5), seed=numpy.uint8(3))["cost"] == 5
    assert gridtour.Planner(problem).solve({"stops": [(1, 0, 1)]})["cost"] == 3


def test_a_numpy_duration_does_not_lose_its_unit() -> None:
    with pytest.raises(ValueError, match=r"\['service'\]: NumPy's dates and durations"):
        gridtour.solve({"rows": ["S."], "stops": [{"at": (1, 0), "service": numpy.timedelta64(5, "m")}]})


@pytest.mark.parametrize(
    "name", ["museum.txt", "robot/problem.json", "game/dungeon.tmx", "buildings/floors.json", "fleets/battery.json"]
)
def test_a_file_gives_what_the_command_gives(examples: Path, name: str) -> None:
    command = [Path(gridtour.__file__).with_name("gridtour"), "solve", examples / name, "--threads=1", "--format=json"]
    result = gridtour.solve(examples / name, threads=1)
    assert result == json.loads(subprocess.check_output(command))
    assert "<svg" in result._repr_svg_()


def test_an_archive_is_read(tmp_path: Path) -> None:
    with zipfile.ZipFile(tmp_path / "site.zip", "w") as archive:
        archive.writestr("problem.json", '{"map": "floor.txt", "return": true}')
        archive.writestr("floor.txt", "S.*")
    assert gridtour.solve(tmp_path / "site.zip")["cost"] == 4


def test_an_error_names_the_file_that_gives_the_field(tmp_path: Path) -> None:
    (tmp_path / "errand.json").write_text('{"rows": ["S.*"], "stops": [[9, 9]]}')
    with pytest.raises(ValueError, match=r"errand\.json: stops\[0\]"):
        gridtour.solve(tmp_path / "errand.json")


@pytest.mark.parametrize("old", [False, True])
def test_a_changed_file_is_read_again(tmp_path: Path, old: bool) -> None:
    floor = tmp_path / "floor.txt"
    floor.write_text("S..*")
    if old:
        os.utime(floor, (0, 0))
    planner, written = gridtour.Planner(floor), floor.stat().st_mtime_ns
    results = [gridtour.solve(floor), gridtour.solve({"map": floor}), planner.solve()]
    floor.write_text("S*#.")
    if not old:
        os.utime(floor, ns=(written, written))  # as when both writes fall in one tick of the clock
    results += [gridtour.solve(floor), gridtour.solve({"map": floor}), planner.solve()]
    assert [result["cost"] for result in results] == [3, 3, 3, 1, 1, 1]
    with pytest.warns(gridtour.InputWarning, match="has changed"):
        assert results[0]._repr_svg_() is None
    floor.unlink()
    with pytest.raises(ValueError, match=r"floor\.txt"):
        planner.solve()


def test_a_proof_is_drawn_only_on_the_map_that_was_solved(tmp_path: Path) -> None:
    floor, errand = tmp_path / "floor.txt", tmp_path / "errand.json"
    floor.write_text("S#*\n...")
    errand.write_text('{"map": "floor.txt"}')
    os.utime(floor, (0, 0))
    results = [gridtour.solve(problem) for problem in (floor, errand, {"map": floor}, {"floors": [{"map": floor}]})]
    results.append(gridtour.Planner(floor).solve())
    pictures = [result._repr_svg_() for result in results]
    assert all("<svg" in picture for picture in pictures)

    floor.write_text("S.*\n...")  # the route is still legal, but no longer the shortest
    for result in results:
        with pytest.warns(gridtour.InputWarning, match=r"no picture: .*floor\.txt: the file has changed"):
            assert result._repr_svg_() is None
    floor.unlink()
    with pytest.warns(gridtour.InputWarning, match=r"no picture: .*floor\.txt"):
        assert results[0]._repr_svg_() is None
    floor.write_text("S#*\n...")
    assert [result._repr_svg_() for result in results] == pictures


def test_a_changed_mask_gets_its_own_warning(examples: Path, tmp_path: Path) -> None:
    robot = shutil.copytree(examples / "robot", tmp_path / "robot")
    mask = robot / "keepout.yaml"
    problem = {"map": robot / "office.yaml", "keepout": mask, "start": (0, 0)}
    gridtour.solve(problem)
    mask.write_text(re.sub(r"origin: .*", "origin: [900, 900, 0]", mask.read_text()))
    with pytest.warns(gridtour.InputWarning, match="does not overlap"):
        gridtour.solve(problem)


def test_calls_follow_the_working_directory_and_planners_stay(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    planners = []
    for name, cost in (("near", 1), ("far", 5)):
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        Path("floor.txt").write_text("S" + "." * (cost - 1) + "*")
        assert gridtour.solve("floor.txt")["cost"] == gridtour.solve({"map": "floor.txt"})["cost"] == cost
        planners.append(gridtour.Planner("floor.txt"))
    assert [planner.solve()["cost"] for planner in planners] == [1, 5]
    shutil.rmtree(tmp_path / "far")
    assert gridtour.solve(["S*"])["cost"] == 1
    with pytest.raises(ValueError, match="working directory is gone"):
        gridtour.solve("floor.txt")


def test_a_planner_has_defaults_and_one_map() -> None:
    planner = gridtour.Planner({"map": CELLS, "start": (0, 0), "return": True})
    job = {"stops": [(2, 0)], "return": False}
    assert planner.solve({"stops": [(2, 0)]})["cost"] == 8
    assert planner.matrix(job)["costs"][0] == [0, 4]
    planner.check(job, planner.solve(job))
    with pytest.raises(ValueError, match="rows: a planner reads its map once"):
        planner.solve({"rows": ["S*"]})
    with pytest.raises(ValueError, match="moves"):
        gridtour.Planner({"map": CELLS, "moves": 5})


def test_more_planners_than_the_process_keeps() -> None:
    planners = [gridtour.Planner(["S" + "." * gap + "*"]) for gap in range(40)]
    assert [planner.solve()["cost"] for planner in planners] == list(range(1, 41))


def test_a_pickled_planner_needs_no_files(examples: Path, tmp_path: Path) -> None:
    robot = shutil.copytree(examples / "robot", tmp_path / "robot")
    planner = gridtour.Planner(robot / "problem.json")
    cost, pickled = planner.solve()["cost"], pickle.dumps(planner)
    shutil.rmtree(robot)
    assert pickle.loads(pickle.dumps(pickle.loads(pickled))).solve()["cost"] == cost

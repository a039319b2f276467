import subprocess
import sys
from pathlib import Path


def test_the_example_on_a_local_cluster(tmp_path: Path) -> None:
    (tmp_path / "floor.txt").write_text("*..S.*.....*")
    example = Path(__file__).absolute().parents[1] / "examples/dask_rounds.py"
    printed = subprocess.check_output([sys.executable, example, tmp_path / "floor.txt"], text=True, timeout=100)
    assert printed.splitlines() == [
        "without *1: 8 in place of 14",
        "without *2: 14 in place of 14",
        "without *3: 7 in place of 14",
    ]

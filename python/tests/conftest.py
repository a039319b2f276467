import random
from pathlib import Path

import pytest

from gridtour.typing import Problem


@pytest.fixture
def examples() -> Path:
    return Path(__file__).absolute().parents[2] / "examples"


@pytest.fixture
def endless() -> Problem:
    """A problem that soon has a route, and whose proof no test will see."""
    cells = random.Random(1).sample(range(400 * 400), 4000)
    return {"rows": ["." * 400] * 400, "moves": 8, "start": (0, 0), "stops": [divmod(cell, 400) for cell in cells]}

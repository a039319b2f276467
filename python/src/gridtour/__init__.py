"""Find and prove shortest routes through many stops on a grid.

>>> import gridtour
>>> gridtour.solve(["S.*", "..*"])["cost"]
3

Problems and results are dicts with the fields of gridtour's JSON. `gridtour.typing` has their types.
"""

from gridtour._api import Planner, check, matrix, picks, solve
from gridtour._errors import CheckError, InputWarning, Interrupted

__all__ = ["CheckError", "InputWarning", "Interrupted", "Planner", "check", "matrix", "picks", "solve"]

# Tracebacks and pickles then have the public names.
for _name in __all__:
    globals()[_name].__module__ = __name__

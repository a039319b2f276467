"""Turns Python's values into the JSON that the process reads. The process judges what they mean."""

import datetime
import decimal
import json
import math
import numbers
import os
from collections.abc import Mapping, Sequence


def encode(value: object, name: str) -> bytes:
    """Return JSON, or raise a ValueError that gives the place, under `name`, of what has no such form."""
    try:
        return _ENCODER.encode(value).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise ValueError(_find_fault(value, name) or f"{name}: {error}") from None


def join(fields: Mapping[str, object], **encoded: bytes) -> bytes:
    """Return a JSON object of some fields, and of others that are JSON already."""
    more = b"".join(b',"%s":%s' % (key.encode(), text) for key, text in encoded.items())
    return encode(fields, "request")[:-1] + more + b"}"


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def path_text(value: object, name: str) -> str:
    text = os.fsdecode(value) if isinstance(value, str | os.PathLike) else None
    if not text:
        raise ValueError(f"{name}: expected a path, not {value!r:.60}")
    return text


def with_rows(problem: object, name: str = "problem") -> dict[str, object]:
    """Return a copy of a problem's or a floor's fields, in which each map that is not a path is rows of text."""
    if not isinstance(problem, Mapping):
        raise ValueError(f"{name}: expected a dict of fields, not {type(problem).__name__}")
    fields = dict(problem)
    if fields.get("rows") is not None:
        fields["rows"] = rows_of(fields["rows"], "rows")
    elif fields.get("map") is not None and not is_path(fields["map"]):
        fields["rows"] = rows_of(fields.pop("map"), "map")
    if isinstance(fields.get("floors"), list | tuple):
        fields["floors"] = [with_rows(floor, f"floors[{i}]") for i, floor in enumerate(fields["floors"])]
    return fields


def rows_of(cells: object, name: str) -> list[str]:
    """Return the text of a map that is given as rows, or as cells[y][x] with 1 for a wall and 0 for floor."""
    if hasattr(cells, "__array__"):
        return _rows_of_array(cells, name)
    if isinstance(cells, str | bytes) or not isinstance(cells, Sequence):
        raise ValueError(f"{name}: expected a list of rows or an array, not {type(cells).__name__}")
    return [row if isinstance(row, str) else _row_of(row, name, y) for y, row in enumerate(cells)]


def _row_of(cells: object, name: str, y: int) -> str:
    if hasattr(cells, "tolist"):
        cells = cells.tolist()
    if not isinstance(cells, Sequence):
        raise ValueError(f"{name}[{y}]: expected a row of cells, not {cells!r:.60}")
    return "".join(_symbol_of(cell, name, x, y) for x, cell in enumerate(cells))


def _symbol_of(cell: object, name: str, x: int, y: int) -> str:
    if isinstance(cell, str) and len(cell) == 1:
        return cell
    if not hasattr(cell, "__len__") and cell in (0, 1):
        return "#" if cell else "."
    raise ValueError(
        f"{name}[{y}][{x}]: {cell!r:.60} is not 0 for floor, 1 for a wall, or one character; "
        "say which values are walls, as in cells > 50"
    )


def _rows_of_array(cells: object, name: str) -> list[str]:
    import numpy  # whoever has an array has NumPy

    array = numpy.asarray(cells)
    if array.dtype.kind not in "biuf":
        return rows_of(array.tolist(), name)
    if array.ndim != 2:
        raise ValueError(f"{name}: expected an array of 2 dimensions, not one of shape {array.shape}")
    if numpy.ma.is_masked(cells):
        raise ValueError(f"{name}: the array has masked cells; say what they are, as in cells.filled(1)")
    walls = array == 1
    if not (walls | (array == 0)).all():
        return rows_of(array.tolist(), name)  # which names the first bad cell
    symbols = numpy.where(walls, numpy.uint8(ord("#")), numpy.uint8(ord(".")))
    return [row.tobytes().decode() for row in symbols]


def _plain(value: object) -> object:
    """Return a value that is one step nearer to JSON."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, datetime.date | datetime.time):
        return str(value)
    if getattr(getattr(value, "dtype", None), "kind", None) in ("m", "M"):  # as a number it would lose its unit
        raise TypeError("NumPy's dates and durations cannot be used here; give seconds, or a time such as '14:30'")
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real | decimal.Decimal):
        return float(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"a value of type {type(value).__name__} cannot be used here")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False, separators=(",", ":"))


def _find_fault(value: object, place: str, depth: int = 0) -> str | None:
    if isinstance(value, float):
        return None if math.isfinite(value) else f"{place}: {value} is not a finite number"
    if value is None or isinstance(value, str | int):
        return None
    if depth > 20:
        return f"{place}: the values are nested too deeply"
    if isinstance(value, dict):
        items = [(f"{place}[{key!r}]", item) for key, item in value.items()]
    elif isinstance(value, list | tuple):
        items = [(f"{place}[{index}]", item) for index, item in enumerate(value)]
    else:
        try:
            items = [(place, _plain(value))]
        except TypeError as error:
            return f"{place}: {error}"
    return next(filter(None, (_find_fault(item, within, depth + 1) for within, item in items)), None)

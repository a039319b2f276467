"""The types of problems and results. Their fields are the JSON's, which the manual describes.

A field of a problem that is None counts as left out. A later release may add fields to any of these.
"""

import datetime
import os
from collections.abc import Mapping, Sequence
from typing import Literal, Protocol, TypeAlias, TypedDict

__all__ = [
    "Depot",
    "Door",
    "Floor",
    "Link",
    "Map",
    "Matrix",
    "PicksProblem",
    "PicksProgress",
    "PicksResult",
    "Problem",
    "Progress",
    "Result",
    "Route",
    "Shipment",
    "Stop",
    "Trip",
    "Vehicle",
    "Visit",
]


class _Array(Protocol):
    """A NumPy array, with no need for NumPy."""

    def __array__(self) -> object: ...


_Path: TypeAlias = str | os.PathLike[str]
_Rows: TypeAlias = Sequence[str] | Sequence[Sequence[int]] | Sequence[Sequence[str]] | _Array
_Position: TypeAlias = Sequence[float] | _Array
_Positions: TypeAlias = Sequence[_Position] | _Array
_Name: TypeAlias = str | int
_Load: TypeAlias = float | Sequence[float] | _Array
_Time: TypeAlias = float | str | datetime.time
_Table: TypeAlias = _Path | Sequence[Mapping[str, object]]
_Status: TypeAlias = Literal["optimal", "feasible", "infeasible", "timeout"]

Map: TypeAlias = _Path | _Rows
"""A file, rows of text, or cells[y][x] with 1 or True for a wall and 0 or False for floor."""


class Stop(TypedDict, total=False):
    """A place to serve. It needs `at` or `any_of`."""

    name: _Name
    at: _Position
    any_of: _Positions
    within: float
    sight: bool
    nearest: bool
    heading: float
    load: _Load
    service: _Time
    window: Sequence[_Time | None]
    penalty: float
    vehicles: Sequence[_Name]


class Floor(TypedDict, total=False):
    """One floor of a building. It needs `map` or `rows`."""

    name: _Name
    map: Map
    rows: _Rows
    keepout: _Path
    speed_mask: _Path


# Keywords, such as `from` and `return`, can be fields only in this form.
_LinkEnds = TypedDict("_LinkEnds", {"from": _Position, "to": _Position, "cost": float})
_ShipmentEnds = TypedDict("_ShipmentEnds", {"from": _Name, "to": _Name})
_Returning = TypedDict("_Returning", {"return": bool}, total=False)
_Snap = TypedDict(
    "_Snap", {"what": str, "name": str, "from": list[float], "to": list[float], "distance": float}, total=False
)


class Link(_LinkEnds, total=False):
    """A lift or a teleporter."""

    one_way: bool


class Door(TypedDict):
    """Cells that open once the stop named `key` is served."""

    key: _Name
    cells: _Positions


class Depot(TypedDict, total=False):
    """A place that empties a vehicle and restores its range. It needs `at`."""

    name: _Name
    at: _Position
    service: _Time


class Shipment(_ShipmentEnds, total=False):
    """A load that one vehicle takes from one named stop to another."""

    load: _Load


class _Limits(_Returning, total=False):
    capacity: _Load
    range: float
    max_cost: float
    window: Sequence[_Time | None]
    speed: float
    fixed_cost: float


class Vehicle(_Limits, total=False):
    """One vehicle, or `count` alike. The problem's own fields are its defaults."""

    name: _Name
    count: int
    start: _Position
    end: _Position


class _Ground(TypedDict, total=False):
    map: Map
    rows: _Rows
    walls: str
    free: str
    start: _Position
    end: _Position
    moves: Literal[4, 8]
    corners: Literal["strict", "cut", "squeeze"]
    diagonal_cost: float
    costs: Mapping[str, float]
    wall_cost: float
    wall_distance: float
    blocked: _Positions
    radius: float
    size: int
    unknown: Literal["blocked", "free"]
    keepout: _Path
    speed_mask: _Path
    skip_unreachable: bool
    snap: float


class Problem(_Ground, _Limits, total=False):
    """What to solve. Positions are (x, y): cells from the top left, or metres on a map that has a scale."""

    floors: Sequence[Floor]
    wall_layers: Sequence[str]
    keys: bool
    stops: Sequence[Stop | _Position] | _Array
    ordered: bool
    any_order: bool
    before: Sequence[Sequence[_Name]]
    any_start: bool
    heading: float
    end_heading: float
    any_angle: bool
    fewest_turns: bool
    turn_cost: float
    links: Sequence[Link]
    doors: Sequence[Door]
    vehicles: int | Sequence[Vehicle]
    depots: Sequence[Depot | _Position] | _Array
    shipments: Sequence[Shipment]
    objective: Literal["total", "longest"]
    cover: float
    cover_share: float
    cover_area: _Positions | _Name | Sequence[str]


class Visit(TypedDict, total=False):
    """The serving of a `stop`, or a call at a `depot`. `step` indexes the path, and `cost` is the total so far."""

    stop: int
    depot: int
    name: str
    cell: list[int]
    at: list[float]
    heading: float
    step: int
    cost: float
    time: float
    load: float | list[float]


class _Walk(TypedDict, total=False):
    cost: float
    steps: int
    turns: int
    finish: float
    visits: list[Visit]
    path: list[list[int]]
    waypoints: list[list[float]]


class Route(_Walk):
    """One vehicle's part of a result."""

    vehicle: int
    name: str


class _Skip(TypedDict):
    stop: int
    name: str
    reason: str


class _Outcome(TypedDict):
    status: _Status
    skipped: list[_Skip]


class Result(_Outcome, _Walk, total=False):
    """A route, or with vehicles `routes`. If `status` is infeasible or timeout, it has a `reason` instead."""

    reason: str
    objective: float
    lower_bound: float
    gap: float
    covered: float
    heading: float
    end_heading: float
    routes: list[Route]
    unserved: list[_Skip]
    snapped: list[_Snap]
    warnings: list[str]


class _Standing(TypedDict):
    cost: float
    lower_bound: float
    gap: float


class Progress(_Standing, total=False):
    """The state of a search that has a route. `objective` is there if it differs from `cost`."""

    objective: float


class Matrix(TypedDict):
    """`costs[i][j]` is the cost from `names[i]` to `names[j]`, or None if there is no path."""

    names: list[str]
    costs: list[list[float | None]]


class _Orders(TypedDict):
    orders: _Table


class PicksProblem(_Orders, _Ground, total=False):
    """A warehouse's orders and carts. The fields are the flags of `gridtour picks`, and times are seconds."""

    bins: _Table
    sheet: str | Sequence[str]
    only: Mapping[str, object]
    order_column: str
    bin_column: str
    item_column: str
    quantity_column: str
    due_column: str
    wave_column: str | Sequence[str]
    name_column: str
    side_column: str
    position_column: str
    x_column: str
    y_column: str
    unit: str | float
    cell_size: float
    cart: int
    cart_limit: Mapping[str, float]
    pickers: int
    walk_speed: float
    pick_time: float
    trip_time: float
    shift_start: str | datetime.time | datetime.datetime


class _Divided(TypedDict):
    line: int
    quantity: float


class _Tour(TypedDict):
    trip: int
    orders: list[str]
    bins: list[str]
    cells: list[list[int]]
    lines: list[list[int]]
    status: _Status
    cost: float
    lower_bound: float


class Trip(_Tour, total=False):
    """One cart's orders, and its bins in walking order."""

    wave: str
    loads: dict[str, float]
    divided: list[_Divided]
    picker: int
    begins: float
    ends: float


class _Split(TypedDict):
    order: str
    trips: list[int]


class _Late(TypedDict):
    order: str
    trip: int
    due: float
    ready: float


class _SkippedLine(TypedDict):
    line: int
    order: str
    bin: str
    reason: str


class _PicksOutcome(TypedDict):
    status: _Status
    skipped: list[_SkippedLine]


class PicksResult(_PicksOutcome, total=False):
    """The trips. If `status` is infeasible or timeout, it has a `reason` instead."""

    reason: str
    trips: list[Trip]
    total_cost: float
    lower_bound: float
    listed_cost: float
    bin_name_cost: float
    s_shape_cost: float
    largest_gap_cost: float
    routing_saving: float
    grouping_saving: float
    grouping_stopped: bool
    cell_size: float
    split: list[_Split]
    finish: float
    late: list[_Late]
    snapped: list[_Snap]


class PicksProgress(TypedDict):
    """The cost of all trips, or 0 until it is known. Once the carts are settled, `routed` counts up to `trips`."""

    cost: float
    routed: int
    trips: int

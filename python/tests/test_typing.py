"""Holds the TypedDicts to the server's description of the same JSON, which its own tests hold to the readers."""

import json
from pathlib import Path

import pytest

import gridtour.typing

DESCRIPTION = Path(__file__).absolute().parents[2] / "internal/app/server/openapi.json"


@pytest.mark.parametrize(
    "name",
    ["Problem", "Stop", "Floor", "Link", "Door", "Vehicle", "Depot", "Shipment", "Result", "Route", "Visit", "Picks"],
)
def test_a_type_has_the_described_fields(name: str) -> None:
    schema = json.loads(DESCRIPTION.read_bytes())["components"]["schemas"][name]
    fields = getattr(gridtour.typing, name.replace("Picks", "PicksProblem")).__annotations__
    assert set(fields) == set(schema["properties"])

"""The short drill. `make drill` is the long one."""

import pytest

from tests.drill.run import drill

pytestmark = pytest.mark.servers


@pytest.mark.parametrize(("target", "kinds"), [("cluster", 18), ("serve", 5)])
def test_nothing_is_lost_when_any_process_dies(target, kinds):
    report = drill(target, games=20, faults=max(kinds, 6))
    assert report.findings == []
    assert len(report.faults) == kinds
    assert report.moves > 100
    assert report.messages > 10
    assert report.holidays > 0
    assert report.tournaments > 0


@pytest.mark.parametrize(
    ("without", "finding"), [("sweep", "did not go on"), ("idempotency", "acknowledged moves")]
)
def test_the_drill_fails_without_a_safeguard(without, finding):
    patience = 15 if without == "sweep" else 120
    report = drill("cluster", games=30, faults=0, without=without, patience=patience)
    assert any(finding in line for line in report.findings), report.findings


def test_the_drill_fails_if_clocks_run_on_in_an_outage():
    report = drill("cluster", games=1, faults=1, without="outages", only=["kill every web process"])
    assert any("a prompt player was timed out" in line for line in report.findings)

import pytest

from mansard import Building
from mansard.engine.editing import refill
from mansard.engine.soundness import Fault, Report, check
from mansard.tests.engine.editing.buildings import HOUSE, lay


@pytest.fixture(params=["with a massing", "bare"])
def house(request):
    """The bare one has no prompt or massing, and lies off the origin and off its grid."""
    return lay(HOUSE) if request.param != "bare" else Building(lay(HOUSE).pieces.moved((4137, -950, 0)))


@pytest.fixture
def fail_attempts(monkeypatch):
    """Has the check turn down so many of the next attempts."""

    def fail(attempts):
        faults = [Fault("walkable", "planted", ())] * attempts

        def checking_steps(pieces, grid):
            yield
            return Report((faults.pop(),)) if faults else check(pieces, grid)

        monkeypatch.setattr(refill, "checking_steps", checking_steps)

    return fail

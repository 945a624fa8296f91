"""What an artist can set for a retopology."""

from dataclasses import dataclass

from ..settings import Settings, setting


@dataclass(frozen=True)
class WeaveSettings(Settings):
    detail: float = setting(1.0, "Lower works on a coarser grid, for fewer faces", min=0.2, max=1)
    tolerance: float = setting(
        5.0, "Refuse a result that anywhere strays further than this percentage of the longest side", min=0.1, max=100
    )
    effort: int = setting(4, "How much may be resampled where it fits badly, in multiples of the mesh", min=0, max=50)
    samples: int = setting(
        3, "Sample a part up to this many times, until it is flawless and in tolerance", min=1, max=20
    )
    seed: int = setting(0, "Another seed gives another mesh", min=0, max=2**31 - 1)

"""What an artist can set for a retopology."""

from dataclasses import dataclass

from ..settings import Settings, setting


@dataclass(frozen=True)
class WeaveSettings(Settings):
    detail: float = setting(1.0, "With no number of faces: lower gives fewer", min=0.2, max=1)
    tolerance: float = setting(
        5.0, "Refuse a result that anywhere strays further than this percentage of the longest side", min=0.1, max=100
    )
    effort: int = setting(
        4, "How many times to move vertices to where it fits badly, and to weave again", min=0, max=50
    )
    samples: int = setting(3, "Start again up to this many times, until the result is in tolerance", min=1, max=20)
    seed: int = setting(0, "Another seed gives another mesh", min=0, max=2**31 - 1)
    faces: int = setting(0, "About this many triangles; 0 takes as many as the shape needs", min=0, max=16_000)
    symmetry: str = setting("keep", "Whether a symmetric source gives a symmetric mesh", choices=("keep", "ignore"))


@dataclass(frozen=True)
class BakeSettings(Settings):
    texture_size: int = setting(
        1024, "Of the baked maps, in pixels; 0 keeps the source's own materials and UVs instead", min=0, max=8192
    )

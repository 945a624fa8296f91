"""How a street is laid out. Each default leaves the matter to the kind of settlement."""

from dataclasses import dataclass

from ..settings import Settings, setting
from .maps import MAX_BUILDINGS

USUAL = "usual"


@dataclass(frozen=True)
class StreetSettings(Settings):
    density: float = setting(1.0, "How closely the buildings stand; 1 is usual for the settlement", min=0.2, max=3.0)
    setback: float = setting(0.0, "Metres from the road's edge to the fronts; 0 takes the usual", min=0.0, max=50.0)
    terraces: str = setting(USUAL, "How many houses share party walls", choices=(USUAL, "none", "some", "all"))
    sides: str = setting("both", "Which sides are built on, along the curve", choices=("both", "left", "right"))
    road: str = setting(USUAL, "The road's surface", choices=(USUAL, "none", "dirt", "cobbles", "asphalt", "paving"))
    road_width: float = setting(0.0, "Metres kept clear for the road; 0 takes the usual", min=0.0, max=40.0)
    most: int = setting(0, "The most buildings to make, from the centre outward; 0 makes all", min=0, max=MAX_BUILDINGS)

"""What roads and pavements are made of."""

from .material import Material, Stain

MATERIALS = {
    "road_dirt": Material(
        "94795a", "mottled", 0.07, roughness=1, span=4, stains=(Stain("765c40", 0.5), Stain("b3a284", 0.4, "specks"))
    ),
    "road_cobbles": Material(
        "7d776d", "coursed", 0.12, (0.3, 0.2), "4a443a", 0.025, ragged=0.4, span=3, stains=(Stain("5f5a4e", 0.3),)
    ),
    "road_asphalt": Material("46474a", "mottled", 0.04, roughness=0.95, span=3, stains=(Stain("5a5b5c", 0.25),)),
    "road_paving": Material("a6a39b", "coursed", 0.04, (0.9, 0.6), "77736b", span=3.6),
}

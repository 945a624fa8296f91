"""The 25 classes of the AssetFormer release, in its order. Its tokens and our first formats count them so."""

OFFICIAL_CLASSES = (
    *("foundation", "wall", "floor", "railing", "window_wall", "door", "low_sloped_ladder", "low_wall"),
    *("low_sloped_roof", "low_convex_roof", "convex_roof", "sloped_roof", "concave_roof", "straight_ladder"),
    *("right_angle_wall", "low_right_angle_wall", "beam", "rectangular_column", "balcony", "low_concave_roof"),
    *("high_sloped_roof", "triangular_wall", "sloped_ladder", "wide_door", "inverted_right_angle_wall"),
)

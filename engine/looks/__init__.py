"""Styles, materials and variants, as data. `primitives_library` builds and paints them."""

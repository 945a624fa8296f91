"""Styles and materials, as data. `primitives_library` builds and paints them."""

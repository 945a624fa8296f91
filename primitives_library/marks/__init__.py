"""What conditions add to a piece's own solids, or take from them. Each works on any class, by probing its mesh."""

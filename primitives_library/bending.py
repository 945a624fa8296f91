"""Bending a piece's mesh to its place in a round plan, a curved roof, a taper or a jetty."""

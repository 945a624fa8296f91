"""What the generator knows of an artist's own kit: its entries, its grid, and how to keep to what it has."""

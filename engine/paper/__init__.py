"""The AssetFormer paper's own layout: five tokens a piece, absolute coordinates, and a prefix of FLAN-T5 features."""

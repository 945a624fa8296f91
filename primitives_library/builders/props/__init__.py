"""The meshes of the props that `engine.catalogue.props` declares."""

"""The meshes of dressing. Each is drawn in real metres from its foot, with x from the face of its wall."""

"""How each style makes its dressing. A western sign is not a cyberpunk one."""

_MANNERS = {
    "rustic": ("medieval", "fantasy", "nordic", "timber", "stone"),
    "ornate": ("gothic", "classical", "victorian", "mediterranean", "middle eastern", "plaster", "brick"),
    "eastern": ("east asian", "lacquer"),
    "western": ("western",),
    "future": ("sci-fi", "cyberpunk"),
}


def manner_of(style: str) -> str:
    return next((manner for manner, styles in _MANNERS.items() if style in styles), "plain")

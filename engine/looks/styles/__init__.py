"""Every style, each of which is a kit. The first is the default."""

from . import historic, plain, recent, regional

STYLES = {style.name: style for module in (plain, historic, regional, recent) for style in module.DECLARED}

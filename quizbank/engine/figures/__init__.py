"""The figures that templates can call. Each one's docstring is its entry in the reference."""

from collections.abc import Callable, Mapping

from .network import network
from .svg import Figure

FIGURES: Mapping[str, Callable[..., Figure]] = {
    "network": network,
}

__all__ = ["FIGURES", "Figure"]

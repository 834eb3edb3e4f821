"""The figures that templates can call. Each one's docstring is its entry in the reference."""

from collections.abc import Callable, Mapping

from .confusion import confusion_figure
from .curves import plot, pr_figure, roc_figure
from .dendrogram import dendrogram
from .network import network
from .scatter import scatter
from .svg import Figure
from .trees import split_figure, tree

FIGURES: Mapping[str, Callable[..., Figure]] = {
    "confusion_figure": confusion_figure,
    "dendrogram": dendrogram,
    "network": network,
    "plot": plot,
    "pr_figure": pr_figure,
    "roc_figure": roc_figure,
    "scatter": scatter,
    "split_figure": split_figure,
    "tree": tree,
}

__all__ = ["FIGURES", "Figure"]

"""The mathematics behind every key, one module a subject.

A function marked `@public` is exported here, templates can call it, and its docstring is its entry
in the instructors' reference. Vectors and matrices come back as numpy arrays, places count from 0,
and classes are in ascending order unless given. Whatever is undefined raises `UndefinedError`.
"""

# ruff: noqa: F403
from mlcore._guard import PUBLIC_NAMES, UndefinedError
from mlcore.bayes import *
from mlcore.curves import *
from mlcore.impurity import *
from mlcore.log_odds import *
from mlcore.logistic import *
from mlcore.metrics import *
from mlcore.parameters import *
from mlcore.relu_networks import *
from mlcore.ridge import *

__all__ = ["UndefinedError"]
__all__ += PUBLIC_NAMES

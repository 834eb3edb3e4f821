"""The mathematics behind every key, one module a subject.

A function marked `@public` is exported here, templates can call it, and its docstring is its entry
in the instructors' reference. Vectors and matrices come back as numpy arrays, places count from 0,
and classes are in ascending order unless given. Whatever is undefined raises `UndefinedError`.
"""

# ruff: noqa: F403
from mlcore._guard import PUBLIC_NAMES, UndefinedError
from mlcore.backpropagation import *
from mlcore.bayes import *
from mlcore.confusion import *
from mlcore.curves import *
from mlcore.descent import *
from mlcore.distances import *
from mlcore.distributions import *
from mlcore.fisher import *
from mlcore.gaussian_bayes import *
from mlcore.hierarchy import *
from mlcore.impurity import *
from mlcore.kernels import *
from mlcore.kmeans import *
from mlcore.knn import *
from mlcore.linear_algebra import *
from mlcore.linear_classifiers import *
from mlcore.log_odds import *
from mlcore.logistic import *
from mlcore.metrics import *
from mlcore.moments import *
from mlcore.naive_bayes import *
from mlcore.parameters import *
from mlcore.pca import *
from mlcore.perceptron import *
from mlcore.regression import *
from mlcore.relu_networks import *
from mlcore.ridge import *
from mlcore.separability import *
from mlcore.series import *
from mlcore.splits import *
from mlcore.spread import *
from mlcore.svm import *
from mlcore.tables import *
from mlcore.trees import *
from mlcore.validation import *

__all__ = ["UndefinedError"]
__all__ += PUBLIC_NAMES

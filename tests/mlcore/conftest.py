import numpy as np
import pytest


@pytest.fixture(params=range(4))
def rng(request):
    """Runs a test on several seeds."""
    return np.random.default_rng(request.param)

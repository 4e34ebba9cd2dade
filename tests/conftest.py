import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("MINIMAX_EXAMPLES", "72")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
# Hypothesis also draws on the literals of whatever modules are loaded, and those vary by run.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture
def conformance():
    folder = os.environ.get("MINIMAX_CONFORMANCE")
    if not folder:
        pytest.skip("MINIMAX_CONFORMANCE does not name a folder of outside test data")
    return Path(folder)

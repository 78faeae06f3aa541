import sys

import pytest
from hypothesis import HealthCheck, settings

from minimlir import plugins

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def plugins_stay_in_their_test():
    before = set(sys.modules)
    yield
    for name in [name for name in sys.modules.keys() - before if name.startswith("minimlir_plugin_")]:
        plugins.unload(sys.modules[name])

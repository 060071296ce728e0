import pytest

from heedful.world.encoder import Encoder


@pytest.fixture(scope="session")
def encoder():
    return Encoder.load()

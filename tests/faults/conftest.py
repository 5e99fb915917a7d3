import pytest
import pytest_asyncio

from tests.faults.scene import DEADLINE, started
from tests.loopback.server import LoopbackDiscord


@pytest.fixture
async def discord():
    async with LoopbackDiscord(DEADLINE) as loopback:
        yield loopback


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scene():
    """One process goes through all of a module's faults, which also shows that none leaves it the worse."""
    async with LoopbackDiscord(DEADLINE) as loopback, started(loopback) as scene:
        yield scene

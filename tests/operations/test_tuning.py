import subprocess
import sys

import pytest

from heedful.operations.tuning import IS_GLIBC

FREE_A_GAP = """
import asyncio
from pathlib import Path
from heedful.operations import tuning

def resident_pages():
    return int(Path("/proc/self/statm").read_text().split()[1])

async def main():
    empty = resident_pages()
    blocks = [b"x" * 100_000 for _ in range(500)]
    full = resident_pages()
    del blocks[:-1]
    share_kept = lambda: (resident_pages() - empty) / (full - empty)
    print(share_kept())
    async with tuning.releasing_free_memory(), asyncio.timeout(10):
        while share_kept() > 0.2:
            await asyncio.sleep(0)
    print(share_kept())

tuning.SECONDS_BETWEEN_RELEASES = 0
tuning.tune_allocator()
asyncio.run(main())
"""


@pytest.mark.skipif(not IS_GLIBC, reason="Other allocators are left as they are.")
def test_memory_that_is_freed_below_the_top_of_the_heap_goes_back_to_the_system():
    output = subprocess.run([sys.executable, "-c", FREE_A_GAP], capture_output=True, check=True).stdout

    once_freed, once_released = map(float, output.split())
    assert once_released <= 0.2 < 0.9 < once_freed

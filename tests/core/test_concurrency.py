import asyncio
import gc

import pytest

from heedful.concurrency import Batcher


async def test_calls_that_arrive_together_share_one_run():
    async def work(items):
        return list(items)

    batcher = Batcher(work)
    assert await asyncio.gather(batcher(1), batcher(2)) == [[1, 2], [1, 2]]
    assert await batcher(3) == [3]


async def test_a_failed_batch_is_reported_by_its_callers_alone(caplog):
    async def work(items):
        started.set()
        await may_fail.wait()
        raise RuntimeError("the database has closed")

    started, may_fail, batcher = asyncio.Event(), asyncio.Event(), Batcher(work)
    abandoned = asyncio.create_task(batcher(1))
    await started.wait()
    abandoned.cancel()
    may_fail.set()
    with pytest.raises(RuntimeError):
        await batcher(2)
    del abandoned
    gc.collect()
    assert caplog.text == ""

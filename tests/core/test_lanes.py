import asyncio

from heedful.concurrency import Tasks
from heedful.delivery.lanes import Lanes


async def test_a_stuck_lane_holds_up_only_itself_however_much_waits_in_it():
    async def work(item):
        if item == "stuck":
            await release.wait()
        done.append(item)

    release, done = asyncio.Event(), []
    lanes = Lanes(work, 2, Tasks())
    waiting = [lanes.add("a", item) for item in ("stuck", "second", "third")]
    await asyncio.gather(*(lanes.add(lane, lane) for lane in "bcd"))
    release.set()
    await asyncio.gather(*waiting)
    assert done == ["b", "c", "d", "stuck", "second", "third"]


async def test_no_more_lanes_than_the_width_go_on_at_once():
    async def work(item):
        busy.add(item)
        counts.append(len(busy))
        await asyncio.sleep(0)
        busy.remove(item)

    busy, counts = set(), []
    lanes = Lanes(work, 3, Tasks())
    for _ in range(2):
        await asyncio.gather(*(lanes.add(str(number), number) for number in range(10)))
    assert (len(counts), max(counts[:10]), max(counts[10:])) == (20, 3, 3)


async def test_work_goes_on_after_a_failure_and_after_its_waiter_gives_up(caplog):
    async def work(divisor):
        done.append(6 // divisor)

    done, tasks = [], Tasks()
    lanes = Lanes(work, 1, tasks)
    lanes.add("a", 0)
    lanes.add("a", 1).cancel()
    lanes.add("a", 2)
    await tasks.wait()
    assert done == [6, 3]
    assert "ZeroDivisionError" in caplog.text


async def test_closing_leaves_nobody_waiting():
    tasks = Tasks()
    lanes = Lanes(lambda _item: asyncio.Future(), 1, tasks)
    waiting = [lanes.add(lane, None) for lane in "aab"]
    await tasks.cancel()
    assert all(ended.cancelled() for ended in waiting)

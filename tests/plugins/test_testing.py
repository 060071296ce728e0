from heedful import NOBODY
from heedful.testing import Chat


async def test_each_chat_has_a_data_folder_of_its_own_that_lasts_until_it_closes():
    async with Chat(only=[]) as chat, Chat(only=[]) as other:
        (folder := (await chat.agent.context(NOBODY, NOBODY.dm.place)).folder).mkdir(parents=True)
        await chat.restart()
        assert (await chat.agent.context(NOBODY, NOBODY.dm.place)).folder.is_dir()
        assert not (await other.agent.context(NOBODY, NOBODY.dm.place)).folder.exists()
    assert not folder.exists()

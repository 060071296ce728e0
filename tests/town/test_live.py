import asyncio
import io

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from heedful import NOBODY
from heedful_town.live import LiveView


class Screen(io.StringIO):
    def __init__(self):
        super().__init__()
        self.written = asyncio.Event()

    def write(self, text):
        self.written.set()
        return super().write(text)

    async def shows(self, word):
        while word not in self.getvalue():
            self.written.clear()
            await asyncio.wait_for(self.written.wait(), 30)


async def test_the_view_shows_the_town_and_takes_typed_lines_until_ctrl_c(town, open_chat):
    host, screen = await (await open_chat(only=[])).agent.context(NOBODY, NOBODY.dm.place), Screen()
    output = Vt100_Output(screen, lambda: Size(24, 100), enable_cpr=False)
    with create_pipe_input() as keys, create_app_session(keys, output):
        viewing = asyncio.create_task(LiveView(town, host).run(None))
        await screen.shows("Ada Finch")
        keys.send_text("pause\rchange stove is [red]burning\r")
        await screen.shows("[red]burning")
        keys.send_text("\x03")
        await viewing
    assert town.state.things["Forge"]["stove"].state == "[red]burning"

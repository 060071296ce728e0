from .driver import TerminalDriver


async def test_the_line_after_a_button_that_asks_is_its_answer():
    async with TerminalDriver() as terminal:
        await terminal.dm("remind me at 5pm to stretch")
        [change] = [number for number, label in enumerate(terminal.seen()[0].buttons, 1) if label == "Change"]
        await terminal.dm(f"/{change}\nfriday")
        assert "Moved “stretch” to Fri" in terminal.seen()[-1].text

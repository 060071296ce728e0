import pytest
from rich.console import Console

from heedful_terminal.display import ChatMarkdown


@pytest.mark.parametrize("text", ["- one\n- two", "1. one\n2. two", "one\ntwo"])
def test_a_reply_starts_on_its_first_line_and_keeps_its_lines(text):
    with (console := Console()).capture() as screen:
        console.print(ChatMarkdown(text))
    assert [line.split()[-1:] for line in screen.get().splitlines()] == [["one"], ["two"]]

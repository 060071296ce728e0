import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from heedful import escape, split_markdown

PARTS = st.sampled_from(
    ["word ", "\n", "\n\n", "x" * 150, "\n```py\ncode\n" + "line\n" * 40 + "```\n", "<t:1803891600:f>"]
)


@settings(derandomize=True)
@given(st.lists(PARTS, max_size=30).map("".join))
def test_pieces_fit_lose_nothing_and_keep_fences_and_times_whole(text):
    def words(markdown):
        return re.sub(r"```(py)?|\s", "", markdown)

    pieces = split_markdown(text, 100)
    assert all(len(piece) <= 100 and piece.count("```") % 2 == 0 for piece in pieces)
    assert words("".join(pieces)) == words(text)
    assert sum(piece.count("<t:1803891600:f>") for piece in pieces) == text.count("<t:")


@settings(derandomize=True)
@given(st.text("ab_*`~|[]()<>#&;!\\-+ ", min_size=1).map(str.strip).filter(bool))
def test_escaped_text_renders_as_itself(text):
    _, paragraph, _ = MarkdownIt().enable("strikethrough").parse(escape(text))
    assert [(token.type, token.content) for token in paragraph.children] == [("text", text)]


def test_what_only_starts_like_a_time_is_cut_like_any_other_text():
    text = escape("<t:" + "1" * 500)
    assert "".join(split_markdown(text, 100)) == text

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heedful import Button, Mention, Outgoing, Person, Reply, escape, show_time
from heedful_slack.api import Identity
from heedful_slack.pages import pages_of
from heedful_slack.rich_text import words

from .fake import rules

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
BOT = Identity("U0", "heedful", "T1", "Acme", None, "https://acme.slack.test/", frozenset())
PIECES = [
    *"*_~`|[]()<>&#-\\!@: \n\n1.a한",
    *("```", "    ", "> ", "- ", "1. ", "# ", "---", "**", "<!channel>", "<@U1>", "<t:1:f>", "https://a.example"),
    *("[a](http://[)", "![](x)", "|a|\n|-|\n", "&lt;!here&gt;", "` `"),
]


def render(text, **reply):
    to = Person("slack", "U1", "T1").dm
    outgoing = Outgoing(id="id", to=to, reply=Reply(text, **reply), zone="Asia/Seoul", created_at=NOON)
    messages = [page.content for page in pages_of(outgoing, BOT)]
    for message in messages:
        rules.check_message(message)
    return messages


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("**bold** *slanted* ~~gone~~ `a < b`", "*bold* _slanted_ ~gone~ `a &lt; b`"),
        ("# Plan\nfirst\nsecond\n\nthird", "*Plan*\n\nfirst\nsecond\n\nthird"),
        ("6. six\n   - inner\n7. seven\n\nafter", "6. six\n  • inner\n7. seven\n\nafter"),
        ("> said\n> - so", "> said\n• so"),
        ("```py\n*x* = 1\n```", "```\n*x* = 1\n```"),
        ("| Who | Hours |\n|-|-|\n| Annabel | 3 |", "```\nWho      Hours\nAnnabel  3\n```"),
        ("see https://a.example/x_(y), ok", "see <https://a.example/x_(y)|https://a.example/x_(y)>, ok"),
        ("(at https://a.example/x).", "(at <https://a.example/x|https://a.example/x>)."),
        ("[bank.example](https://other.example/in)", "<https://other.example/in|bank.example> (other.example)"),
        ("[message](https://acme.slack.test/p1)", "<https://acme.slack.test/p1|message>"),
        ("[open](slack://app)", "open"),
        (show_time(NOON), "<!date^1803902400^{date_short_pretty} {time}|Mon 1 Mar 21:00>"),
    ],
)
def test_markdown_becomes_slacks_own_formatting(markdown, shown):
    [message] = render(markdown)
    assert rules.markup(message["blocks"]) == shown


def test_peoples_words_stay_words():
    said = "*a* _b_ `c` [d](e) <https://f|g> <!here> <t:1:f> &amp; # h"
    [message] = render(escape(said))
    assert words(message["blocks"][0]["elements"]) == said
    assert {part.get("text") for part in rules.walk(message["blocks"]) if part["type"] == "link"} <= {"https://f|g"}


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_valid_for_slack_and_pings_nobody(text):
    assert [rules.pinged(message) for message in render(text)] == [[]]


@pytest.mark.parametrize("text", ["&" * 7000, "한" * 7000, "> " * 3500, "[" * 7000, "- a\n" * 1750])
def test_long_text_fits_with_pings_on_the_first_page_and_buttons_on_the_last(text):
    pings = (Mention("person", "U1", "ana"), Mention("role", "S1", "design"), Mention("everyone", "here", "here"))
    messages = render(text, pings=pings, buttons=(Button("Same", "act"),) * 25)
    assert [rules.pinged(message) for message in messages] == [["U1", "S1", "everyone"], [], []]
    assert [len(rules.buttons(message["blocks"])) for message in messages] == [0, 0, 25]

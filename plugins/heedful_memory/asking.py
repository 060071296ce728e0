"""Decides, with no model, what a message wants of memory."""

import re

from heedful import Context, Crisis, asked_share

MOSTLY_A_QUESTION = 0.5
QUERIES = frozenset({"information_query", "goal_query"})

_REMEMBER = re.compile(
    r"(?:please |pls )?(?:remember|note)(?: that |: ?| (?=(?:i|i['’]?m|my|our|we|the) ))(?P<en>.+)|"
    r"(?P<ko>.+) 기억해 ?(?:줘|둬|주세요)?\W{0,3}",
    re.IGNORECASE | re.DOTALL,
)
_SPEAKS_OF_MEMORY = re.compile(r"\b(?:remember|recall)\b|기억", re.IGNORECASE)
_PLAIN_STATEMENT = re.compile(r"(?!.*\b(?:wh\w+|how|tell|show|if)\b)\w.* (?:is|are|was|were) ", re.IGNORECASE)
_UNMARKED_QUESTION = re.compile(
    r"^(?:wh(?:at|ich|ose)|how) \w+ (?:\w+ )?(?:is|are|was|were|do|does|did) (?!\w+ed\b)|\b(?:explain|how to)\b|"
    r"어디|언제|누[구가]|뭐|무슨|어떻게",
    re.IGNORECASE,
)


def asked_to_remember(ctx: Context) -> str | None:
    """What follows "remember that", if the message was stored as any other is."""
    found = _REMEMBER.fullmatch(ctx.event.text.strip())
    is_kept = not ctx.profile.opted_out and ctx.turn.crisis is Crisis.NONE
    return (found["en"] or found["ko"]) if found and is_kept and not asked_share(ctx.event.text) else None


def asks_memory(ctx: Context) -> bool:
    """A question, but not a cry for help, nor one that has been answered. Noting a fact in it is no answer."""
    turn = ctx.turn
    from_memory = turn.recalled and "prompted" not in ctx.scratch
    also_states = 0 < asked_share(ctx.event.text) < 1 and "goal_query" not in turn.percept.intents
    is_answered = from_memory or (turn.answer_parts and not also_states)
    if is_answered or turn.crisis is not Crisis.NONE or any(change.goal.due for change in turn.changes):
        return False
    if not (asked := asked_share(ctx.event.text)) and _PLAIN_STATEMENT.match(ctx.event.text):
        return False
    return not QUERIES.isdisjoint(turn.percept.intents) or asked >= MOSTLY_A_QUESTION


def wants_information(ctx: Context) -> bool:
    """Unlike "how are you?" and "can you write a poem?", to which "nothing fits" would be no answer."""
    intents, text = ctx.turn.percept.intents, ctx.event.text
    is_a_question = asked_share(text) > 0 or bool(_UNMARKED_QUESTION.search(text))
    return is_a_question and (not intents or "information_query" in intents or bool(_SPEAKS_OF_MEMORY.search(text)))

"""Shows facts to people and to the model, always with who said so and when."""

from collections.abc import Sequence
from datetime import datetime

from heedful import Context, Entity, Fact, Graph, Phrase, Tense, escape, show_time

MOST_RELEVANT = 20
MOST_OWN = 12
MOST_ENTITIES = 5
NOTABLE_SENTIMENT = 0.3
TASTES = ("likes", "dislikes")
"""People state so many that they would crowd out where somebody lives."""

_YOU_SAID = Phrase("you told me {when}", "{when}에 말씀하셨어요")
_THEY_SAID = Phrase("{who} said so {when}", "{who}, {when}")
_NOTED = Phrase("Noted: {facts}.", "기억할게요. {facts}")
_FROM = Phrase(" from {when}", ", {when}부터")
_UNTIL = Phrase(" until {when}", ", {when}까지")


def for_people(ctx: Context, facts: Sequence[Fact], language: str) -> str:
    lines = [_answer(ctx, fact, language) for fact in facts]
    return lines[0] if len(lines) == 1 else "\n".join(f"- {line}" for line in lines)


def acknowledge(ctx: Context, facts: Sequence[Fact], language: str) -> str | None:
    """Those that this very message stated, as they were stored."""
    here = ctx.event.id, ctx.event.scope.place_key
    stated = dict.fromkeys(_statement(ctx, fact, language) for fact in facts if (fact.message_id, fact.place) == here)
    return _NOTED(language, facts="; ".join(stated)) if stated else None


def for_model(ctx: Context, graph: Graph, answers: Sequence[Fact] = (), own: Sequence[Fact] = ()) -> str:
    """One line each, most useful first, because the prompt's budget cuts from the end."""
    own = sorted(own, key=lambda fact: fact.relation in TASTES)
    facts = dict.fromkeys([*[*answers, *(edge.fact for edge in graph.edges)][:MOST_RELEVANT], *own[:MOST_OWN]])
    recurring = [entity for entity in graph.entities if entity.mentions > 1][:MOST_ENTITIES]
    lines = [*(_fact_line(ctx, fact) for fact in facts), *(_entity_line(ctx, entity) for entity in recurring)]
    return "\n".join(["Known facts; a current one outranks older messages:", *lines]) if lines else ""


def _answer(ctx: Context, fact: Fact, language: str) -> str:
    said = _YOU_SAID if fact.person == ctx.person.key else _THEY_SAID
    source = said(language, who=escape(fact.speaker), when=show_time(fact.said_at))
    return f"{_statement(ctx, fact, language)} ({source})."


def _statement(ctx: Context, fact: Fact, language: str) -> str:
    start = _FROM(language, when=show_time(fact.valid_from)) if fact.tense is Tense.UPCOMING else ""
    expires_at = None if fact.tense is Tense.PAST else fact.expires_at
    end = _UNTIL(language, when=show_time(expires_at)) if expires_at else ""
    return f"{escape(fact.sentence(language, reader=ctx.person.key))}{start}{end}"


def _fact_line(ctx: Context, fact: Fact) -> str:
    start = f" from {_day(ctx, fact.valid_from)}" if fact.tense is Tense.UPCOMING else ""
    end = f" until {_day(ctx, fact.expires_at)}" if fact.expires_at else ""
    return f"{fact.tense}: {fact.sentence()}{start}{end} (said by {fact.speaker}, {_day(ctx, fact.said_at)})"


def _entity_line(ctx: Context, entity: Entity) -> str:
    aliases = f", also called {', '.join(entity.aliases)}" if entity.aliases else ""
    sentiment = entity.sentiment or 0
    tone = f", {'warmly' if sentiment > 0 else 'unhappily'} of late" if abs(sentiment) >= NOTABLE_SENTIMENT else ""
    since = _day(ctx, entity.first_mentioned)
    return f"{entity.name} ({entity.kind}{aliases}) has come up {entity.mentions} times since {since}{tone}"


def _day(ctx: Context, moment: datetime) -> str:
    return f"{ctx.profile.local(moment):%a %Y-%m-%d %H:%M}"

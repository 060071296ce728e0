"""Who promised what in a channel. It lists only what was said there, for all to read."""

from collections import defaultdict

from heedful import Context, Goal, Person, Phrase, UserError, escape

from .wording import language_for, with_date

MOST_PROMISES = 40

_HEADING = Phrase("**Promised here**", "**이 채널에서 한 약속**")
_EMPTY = "Nobody has an open promise here."
_NOT_WATCHED = " I hear only what is said to me, until a manager runs `{prefix}watch on`."
_PROGRESS = Phrase(" ({progress:.0%} done)", " ({progress:.0%} 완료)")
_MORE = Phrase("…and {count} later ones.", "…외 {count}건.")


async def board(ctx: Context) -> str:
    """People are in the order of their next deadline."""
    if ctx.place.is_dm:
        raise UserError(f"A board is for a channel. Here, `{ctx.command_prefix}plan` plans your day.")
    found = await ctx.goals.find(everyones=True, dated=True)
    promises = [goal for goal in found if goal.is_deadline and not goal.parent]
    if not promises:
        return _EMPTY + ("" if await ctx.is_watched() else _NOT_WATCHED.format(prefix=ctx.command_prefix))
    language = language_for(ctx, promises)
    lines: dict[Person, list[str]] = defaultdict(list)
    for goal in promises[:MOST_PROMISES]:
        lines[goal.scope.person].append(f"\n  - {_promise(ctx, goal, language)}")
    more = [f"\n{_MORE(language, count=len(promises) - MOST_PROMISES)}"] if len(promises) > MOST_PROMISES else []
    people = (f"- **{escape(person.name)}**{''.join(theirs)}" for person, theirs in lines.items())
    return "\n".join([_HEADING(language), *people, *more])


def _promise(ctx: Context, goal: Goal, language: str) -> str:
    progress = _PROGRESS(language, progress=goal.progress) if goal.progress else ""
    return with_date(goal, ctx.now, language) + progress

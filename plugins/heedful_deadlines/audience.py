"""Works out whom a reminder is for."""

import re

from heedful import Context, Mention, Phrase, UserError

from .hearing import handle

_GROUP = re.compile(
    r"us(?: all)?|all|here|every(?:one|body)(?: here)?|(?:(?:the|this|my|our) )?(?:team|channel|group|room)"
    r"|우리|저희|모두|다들|전원|여기|(?:우리 ?|이 ?)?(?:팀원?들?|채널)"
)
_NEEDS_A_CHANNEL = Phrase(
    "Ask me that in the channel where they should be reminded.", "알림을 받을 채널에서 요청해 주세요."
)


def mentioned(ctx: Context, name: str) -> Mention | None:
    bare = "_".join(name.lstrip("@#").casefold().split())
    same = (mention for mention in ctx.event.mentions if handle(mention).casefold() == bare)
    return next((mention for mention in same if (mention.kind == "channel") == name.startswith("#")), None)


def is_reachable(ctx: Context, name: str) -> bool:
    """A bare name is never guessed at: only a mention says who is meant, and whether the speaker may ping them."""
    return bool(mentioned(ctx, name) or _GROUP.fullmatch(name.lstrip("@#").casefold()))


def audience_for(ctx: Context, name: str, language: str) -> Mention | None:
    """For a name that `is_reachable`. None is the speaker, and a group that is not mentioned is this channel."""
    mention, place = mentioned(ctx, name), ctx.place
    if mention is None:
        return Mention("channel", place.channel, place.name or place.channel) if place.channel else None
    if mention.kind in ("role", "everyone") and place.is_dm:
        raise UserError(_NEEDS_A_CHANNEL(language))
    return None if (mention.kind, mention.id) == ("person", ctx.person.id) else mention

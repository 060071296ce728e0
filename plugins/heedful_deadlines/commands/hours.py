"""When a person may be nudged: quiet hours, working days and a pause. Reminders ignore all three."""

import re
from datetime import time
from typing import Annotated

from heedful import Context, Option, UserError, command, show_time, time_of_day

from ..hearing import future_time

DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
KOREAN_DAYS = "월화수목금토일"

_OFF = ("off", "none", "stop", "end", "resume")
_TO = r"\s*(?:[-–—~]|\bto\b|\buntil\b|\bthrough\b)\s*"
_EITHER_HALF = re.compile(r"(?:[1-9]|1[0-2])(?::\d\d)?")
_CLOCK_WORDS = {"midnight": "0", "24": "0", "24:00": "0", "noon": "12"}
_DAY_GROUPS = {"weekdays": "mon-fri", "평일": "mon-fri", "all": "mon-sun", "every day": "mon-sun", "매일": "mon-sun"}
_STILL_ARRIVE = "Reminders that you asked for still arrive."


@command
async def quiet(ctx: Context, hours: Annotated[str, Option("Such as 22:00-08:00 or 10pm to 7am, or off")] = "") -> str:
    """Show or set the hours in which I don't nudge you."""
    if typed := hours.strip().casefold():
        start, end = (time(0), time(0)) if typed in _OFF else read_hours(typed)
        await ctx.update_profile(quiet_from=start, quiet_until=end)
    profile = ctx.profile
    if profile.quiet_from == profile.quiet_until:
        return "You have no quiet hours."
    return f"No nudges from {profile.quiet_from:%H:%M} to {profile.quiet_until:%H:%M} ({profile.zone}). {_STILL_ARRIVE}"


@command
async def workdays(ctx: Context, days: Annotated[str, Option("Such as mon-fri or sun-thu")] = "") -> str:
    """Show or set your working days, which "every weekday" and early nudges follow."""
    if days.strip():
        await ctx.update_profile(working_days=read_days(days))
    names = ", ".join(DAY_NAMES[day][:3].title() for day in sorted(ctx.profile.working_days))
    return f"Your working days are {names}."


@command
async def pause(ctx: Context, until: Annotated[str, Option("Such as until Monday or for 2 weeks, or off")] = "") -> str:
    """Stop my nudges for a while."""
    if typed := re.sub(r"^(?:until|till)\s+|\s*까지$", "", re.sub(r"^for\s+", "in ", until.strip().casefold())):
        end = None if typed in _OFF else future_time(ctx, typed, hour=ctx.profile.quiet_until.hour).due
        await ctx.update_profile(paused_until=end)
    if (end := ctx.profile.paused_until) and end > ctx.now:
        return f"No nudges until {show_time(end)}. {_STILL_ARRIVE} `{ctx.command_prefix}pause off` ends it."
    return f"Nudges are on. To pause them: `{ctx.command_prefix}pause until Monday`."


def read_hours(typed: str) -> tuple[time, time]:
    words = re.split(_TO, typed.removeprefix("from").strip())
    try:
        start, end = (time_of_day(_CLOCK_WORDS.get(word, word.removesuffix("시"))) for word in words)
    except ValueError:
        raise UserError("Give the start and the end, such as `22:00-08:00` or `10pm to 7am`.") from None
    if _EITHER_HALF.fullmatch(words[0]) and end < start:
        raise UserError("Is that in the morning or the evening? Add am and pm, or use the 24-hour clock.")
    return start, end


def read_days(typed: str) -> frozenset[int]:
    """Names and ranges, which may wrap round the weekend: "sat-wed", "mon, wed, fri"."""
    text = " ".join(typed.casefold().split())
    days: set[int] = set()
    for item in re.findall(r"[^\s,/]+", re.sub(_TO, "-", _DAY_GROUPS.get(text, text)).replace(" and ", " ")):
        first, _, last = item.partition("-")
        start, end = _read_day(first), _read_day(last or first)
        days |= {(start + step) % len(DAY_NAMES) for step in range((end - start) % len(DAY_NAMES) + 1)}
    return frozenset(days or {_read_day("")})


def _read_day(word: str) -> int:
    for day, (name, korean) in enumerate(zip(DAY_NAMES, KOREAN_DAYS, strict=True)):
        if (len(word) > 1 and f"{name}s".startswith(word)) or word in (korean, f"{korean}요일"):
            return day
    raise UserError("Give days or a range of them, such as `mon-fri`, `sun-thu` or `mon wed fri`.")

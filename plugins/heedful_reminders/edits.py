"""Works out what "skip it tomorrow" or "change it to 10am" does to one goal. All of the words count, or none."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from heedful import (
    Context,
    Gap,
    Goal,
    Recurrence,
    Reply,
    Revision,
    Status,
    UserError,
    in_quotes,
    show_time,
    tr,
    word_list,
    word_pattern,
)
from heedful.reading import Role, TimeSpan, Update, When, find_times, read_span

from . import revisions
from .periods import DAY, SAMPLED_OCCURRENCES, Period, Reference, is_at, midnight, occurrences_in, reference_in
from .revisions import remaining_series, reschedule
from .times import MAX_QUOTED, UnclearError, check_ahead, default_hour, future_time, time_in
from .words import is_within, key_words

Outcome = Revision | Reply


class WhichOccurrencesError(Exception):
    """The words could mean one occurrence of a series, or all of them."""


class UntilWhenError(Exception):
    """A pause was asked for without its end."""


def edited(ctx: Context, goal: Goal, update: Update, anchor: datetime | None = None) -> Outcome:
    """`anchor` is the time that a move counts from, if not the goal's. Raises this module's errors and `UserError`."""
    if update.kind == "done":
        return revisions.finish(goal, revisions.nearest_occurrence(goal, ctx.event.at), ctx.event.at)
    if update.kind == "renamed":
        return revisions.rename(goal, _new_title(goal, update))
    # The Friday in "cancel the Friday report" may be a part of its name.
    update = replace(update, times=tuple(words for words in update.times if not is_in_title(words, goal)))
    if not (goal.recurrence and goal.status is Status.ACTIVE):
        return _edited_one_off(ctx, goal, update, anchor)
    try:
        return _SERIES_EDITS[update.kind](ctx, goal, update)
    except ValueError as error:
        raise UserError(tr("That would leave {title} with no schedule that I can keep.", title=_title(goal))) from error


def is_in_title(words: str, goal: Goal) -> bool:
    return words.casefold() in goal.description.casefold()


def _edited_one_off(ctx: Context, goal: Goal, update: Update, anchor: datetime | None) -> Revision:
    if update.kind in ("cancelled", "skipped"):
        return revisions.cancel(goal)
    words = update.time_text or " ".join(update.times)
    if update.kind in ("moved", "ended") and words:
        return revisions.move(ctx, goal, new_time(ctx, goal, words, anchor))
    raise UserError(tr("{title} does not repeat. You can move it or cancel it.", title=_title(goal)))


def new_time(ctx: Context, goal: Goal, words: str, anchor: datetime | None = None) -> When:
    """A bare "weekly" repeats it from its own day."""
    if word_pattern("reminders.alternatives").search(words):
        raise _not_understood([words])
    when = future_time(ctx, words, anchor=anchor or goal.due, hour=default_hour(is_deadline=goal.is_loop))
    series, due = when.recurrence, goal.due
    if series and series.is_once_a_period and due and due > ctx.now and not (when.names_day or when.names_clock):
        return replace(when, due=due, recurrence=series.restarting(due))
    return when


def _cancelled(ctx: Context, goal: Goal, update: Update) -> Outcome:
    reference = _understood(ctx, update.times)
    if reference.exception:
        return _excepted(ctx, goal, reference.exception)
    if update.scope == "all":
        return _cancelled_for_good(ctx, goal, reference)
    if update.scope == "one":
        means_the_next = word_pattern("reminders.names_no_goal").search(ctx.event.text)
        return _skipped(ctx, goal, update if means_the_next else replace(update, scope=None))
    if reference.periods:
        # "Cancel the Monday reminder" may be how its person knows the whole series.
        is_its_name = _is_weekly(ctx, goal) and word_pattern("reminders.bare_weekday").fullmatch(" ".join(update.times))
        if is_its_name or word_pattern("reminders.stopping").search(ctx.event.text):
            raise WhichOccurrencesError
        return _skipped(ctx, goal, update)
    if update.stray_times or (reference.clock and _has_other_hours(goal, reference.clock)):
        raise WhichOccurrencesError
    return revisions.cancel(goal)


def _cancelled_for_good(ctx: Context, goal: Goal, reference: Reference) -> Revision:
    """From a day on, or one of the several hours of its day, or else all of it."""
    series = remaining_series(goal, ctx.now)
    if reference.periods and goal.due and goal.due < reference.periods[0].start:
        return reschedule(ctx, goal, series.ending(reference.periods[0].start - timedelta(seconds=1)))
    if reference.clock and series.comes_several_times_a_day:
        hour = series.wall_clock(_occurrence(ctx, goal, reference)).time()
        if others := [clock for rule in series.rules for clock in rule.times if clock != hour]:
            return reschedule(ctx, goal, series.at(others[0], instead_of=hour))
    return revisions.cancel(goal)


def _skipped(ctx: Context, goal: Goal, update: Update) -> Outcome:
    times = update.times or update.stray_times
    if not (times or update.scope or _only_nags(goal)) and revisions.has_just_come(goal, ctx.event.at):
        return revisions.finish(goal, None, ctx.event.at)  # It is the one that has just come that they skip.
    reference = _time_off(ctx, update)
    if reference.exception:
        return _excepted(ctx, goal, reference.exception)
    if reference.repeats:
        raise _not_understood(times)
    if reference.periods:
        return _without(ctx, goal, reference.periods)
    first = _occurrence(ctx, goal, reference)
    more = remaining_series(goal, ctx.now).upcoming(first, _how_many(ctx.event.text) - 1)
    return _without(ctx, goal, [_instant(moment) for moment in (first, *more)])


def _time_off(ctx: Context, update: Update) -> Reference:
    """A remark may give it: "I'm away next week" all of it, and "I'm back on Monday" its end."""
    if not (update.stray_times and word_pattern("reminders.coming_back").search(ctx.event.text)):
        return _understood(ctx, update.times or update.stray_times)
    own, back = _understood(ctx, update.times), _understood(ctx, update.stray_times)
    if update.times and not own.is_open_ended:
        return own
    if len(back.periods) != 1 or back.periods[0].start <= ctx.now:
        raise _not_understood(update.stray_times)
    return Reference([Period(own.periods[0].start if own.periods else ctx.now, back.periods[0].start)])


def _how_many(text: str) -> int:
    """The 2 of "skip the next 2"."""
    said = word_pattern("reminders.next_few").search(text)
    count = next(filter(None, said.groups())).casefold() if said else "1"
    return max(1, int(count)) if count.isdecimal() else word_list("reminders.counts").index(count) + 2


def _paused(ctx: Context, goal: Goal, update: Update) -> Outcome:
    reference = _time_off(ctx, update)
    if reference.exception:
        return _excepted(ctx, goal, reference.exception)
    if not reference.periods or reference.is_open_ended:
        raise UntilWhenError
    return _without(ctx, goal, reference.periods)


def _resumed(ctx: Context, goal: Goal, update: Update) -> Outcome:
    assert goal.recurrence
    series, reference = goal.recurrence.without_changes_before(ctx.now), _understood(ctx, update.times)
    if reference.exception:
        resumed = _without_exception(series, reference.exception)
    elif reference.periods:
        start, end = map(series.wall_clock, reference.periods[0])
        cut = (Gap(gap.start, start) if gap.start < end and gap.end > start else gap for gap in series.gaps)
        resumed = replace(series, gaps=tuple(gap for gap in cut if gap.start < gap.end))
    elif all(gap.is_one_occurrence for gap in series.gaps):
        resumed = replace(series, gaps=(), extra_times=())
    else:
        resumed = replace(series, gaps=tuple(gap for gap in series.gaps if gap.is_one_occurrence))
    if resumed == series and goal.due:
        return Reply(tr("{title} is not paused. It next comes {when}.", title=_title(goal), when=show_time(goal.due)))
    return reschedule(ctx, goal, resumed)


def _ended(ctx: Context, goal: Goal, update: Update) -> Outcome:
    """It ends before a day that it is stopped from, and otherwise with the day that is named."""
    span = read_span(" ".join(update.times), ctx.said_at, working_days=ctx.profile.working_days)
    if span is None or (span.parts.hour is not None and not span.parts.has_day):  # "After 6pm" may mean each day.
        raise _not_understood(update.times)
    end = span.start if span.role is Role.START else span.end
    last = end if span.start == span.end and span.role is not Role.START else end - timedelta(seconds=1)
    assert goal.recurrence
    if last < (goal.recurrence.after(ctx.now) or last) and last < (goal.due or last):
        return revisions.cancel(goal)
    return reschedule(ctx, goal, remaining_series(goal, ctx.now).ending(last))


def _moved(ctx: Context, goal: Goal, update: Update) -> Outcome:
    starts = [span for span in find_times(update.time_text, ctx.said_at) if span.role is Role.START]
    if starts and starts[0].position[0] and not (update.times or time_in(ctx, update.time_text)):
        return _moved_from_a_day_on(ctx, goal, update.time_text, starts[0])
    times = update.times or (update.stray_times if update.scope == "one" else ())
    reference, series = _understood(ctx, times), remaining_series(goal, ctx.now)
    occurrence = _occurrence(ctx, goal, reference)
    when = new_time(ctx, goal, update.time_text, occurrence)
    if goal.is_reminder and not when.recurrence and word_pattern("reminders.extending").search(ctx.event.text):
        return _extended(ctx, goal, update, when, occurrence)
    local = series.wall_clock(when.due)
    days = reference.exception.get("skipped_weekdays")
    if word_pattern("updates.excepting").search(" ".join(times)):  # "Change it to 10, except on Fridays."
        if not days or when.names_day or when.recurrence:
            raise _not_understood(times)
        days = [day for day in range(7) if day not in days]
    if days:  # "On weekends, change it to 10."
        return reschedule(ctx, goal, series.at(local.time(), weekdays=days))
    if when.recurrence:
        return _replaced(ctx, goal, update, when)
    until, following = word_pattern("reminders.until").search(ctx.event.text), series.after(occurrence)
    if until and when.names_day and not times and following and following < when.due:  # "Snooze it until Friday."
        return _paused(ctx, goal, Update("paused", times=(f"{until[0]} {update.time_text}",)))
    that_day = Period(midnight(local.date(), when.due), midnight(local.date() + DAY, when.due))
    if when.names_day and when.names_clock and not times and update.scope != "all":
        # "Move it to 11 tomorrow" is about tomorrow's, if there is just one.
        occurrences = list(islice(occurrences_in(goal, that_day), 2))
        if len(occurrences) == 1 and not series.is_once_a_period:
            return reschedule(ctx, goal, series.moving(occurrences[0], when.due))
    return _moved_once_or_for_good(ctx, goal, update, occurrence, when)


def _extended(ctx: Context, goal: Goal, update: Update, when: When, occurrence: datetime) -> Outcome:
    """To extend a series is to put off its end, and none of its occurrences."""
    series = remaining_series(goal, ctx.now)
    is_a_shift, later = update.time_text.startswith("+"), series.wall_clock(when.due) - series.wall_clock(occurrence)
    if update.times or when.names_clock or (is_a_shift and later < DAY):
        raise _not_understood([update.time_text, *update.times])
    rule = series.rules[0]
    if not (rule.until or rule.count):
        raise UserError(tr("{title} has no end, so I changed nothing.", title=_title(goal)))
    if not is_a_shift:
        return _ended(ctx, goal, replace(update, times=(update.time_text,)))
    end = rule.until or max(series.occurrences(ctx.now), default=occurrence)
    return reschedule(ctx, goal, series.ending(end.astimezone(when.due.tzinfo) + later))


def _moved_once_or_for_good(ctx: Context, goal: Goal, update: Update, occurrence: datetime, when: When) -> Revision:
    series, reference = remaining_series(goal, ctx.now), reference_in(ctx, update.times)
    local = series.wall_clock(when.due)
    is_another_day = when.names_day or local.date() != series.wall_clock(occurrence).date()
    if update.scope == "one" or (reference.periods and update.scope is None):
        return reschedule(ctx, goal, series.moving(occurrence, when.due))
    if series.is_once_a_period and is_another_day:
        if update.scope is None:
            raise WhichOccurrencesError
        return reschedule(ctx, goal, series.restarting(when.due))
    if when.names_day and not when.names_clock and update.scope is None:
        return reschedule(ctx, goal, series.moving(occurrence, when.due))
    if (when.names_day or update.stray_times or series.comes_several_times_a_day) and update.scope is None:
        raise WhichOccurrencesError
    return reschedule(ctx, goal, _at_another_hour(series, occurrence, when.due))


def _at_another_hour(series: Recurrence, occurrence: datetime, to: datetime) -> Recurrence:
    return series.at(series.wall_clock(to).time(), instead_of=series.wall_clock(occurrence).time())


def _moved_from_a_day_on(ctx: Context, goal: Goal, words: str, start: TimeSpan) -> Revision:
    """For "10am starting Monday". The occurrences before that day keep the old hour."""
    assert goal.due
    series, when = remaining_series(goal, ctx.now), new_time(ctx, goal, words[: start.position[0]])
    earlier = list(islice(occurrences_in(goal, Period(ctx.now, start.start)), SAMPLED_OCCURRENCES))
    if when.names_day or series.comes_several_times_a_day or len(earlier) == SAMPLED_OCCURRENCES:
        raise _not_understood([words])
    new = _at_another_hour(series, goal.due, when.due).pausing(ctx.now, start.start)
    return reschedule(ctx, goal, replace(new, extra_times=tuple(map(series.wall_clock, earlier))))


def _replaced(ctx: Context, goal: Goal, update: Update, when: When) -> Revision:
    """A new rule keeps the holidays, the pauses and the end that the old one had, unless it has its own."""
    old, new = remaining_series(goal, ctx.now), when.recurrence
    assert new
    days = [day.weekday for day in new.rules[0].weekdays if not day.n]
    usual = {moment.weekday() for moment in old.upcoming(ctx.now, SAMPLED_OCCURRENCES)}
    # "Change it to 10am on weekends" is about those days, and leaves the others alone.
    is_a_part = days and set(days) < usual and when.names_clock and len(new.rules) == len(new.rules[0].times) == 1
    if is_a_part and not word_pattern("reminders.replacing").search(f"{update.time_text} {ctx.event.text}"):
        return reschedule(ctx, goal, old.at(new.rules[0].times[0], weekdays=days))
    new = replace(
        new,
        holidays=new.holidays or old.holidays,
        gaps=new.gaps or tuple(gap for gap in old.gaps if not gap.is_one_occurrence),
        until_done=new.until_done or old.until_done,
        nag_every=new.nag_every or old.nag_every,
    )
    if (end := old.rules[0].until) and end > when.due and not (new.rules[0].until or new.rules[0].count):
        new = new.ending(end)
    return revisions.move(ctx, goal, replace(when, due=new.after(ctx.now) or when.due, recurrence=new))


def _excepted(ctx: Context, goal: Goal, exception: Mapping[str, Any]) -> Revision:
    series = remaining_series(goal, ctx.now)
    days = tuple(sorted({*series.skipped_weekdays, *exception.get("skipped_weekdays", ())}))
    try:
        return reschedule(ctx, goal, replace(series, **{**exception, "skipped_weekdays": days}))
    except ValueError:  # Nothing is left, so the words only described it: "cancel the weekday reminder".
        return revisions.cancel(goal)


def _without_exception(series: Recurrence, exception: Mapping[str, Any]) -> Recurrence:
    days = tuple(day for day in series.skipped_weekdays if day not in exception.get("skipped_weekdays", ()))
    hours = None if "skipped_hours" in exception else series.skipped_hours
    holidays = None if "holidays" in exception else series.holidays
    return replace(series, skipped_weekdays=days, skipped_hours=hours, holidays=holidays)


def _without(ctx: Context, goal: Goal, periods: Sequence[Period]) -> Revision:
    series = remaining_series(goal, ctx.now)
    check_ahead(ctx, max(period.end for period in periods))
    if not any(next(occurrences_in(goal, period), None) for period in periods):
        raise _nothing_then(goal)
    for start, end in periods:  # One that is under way is said to start today.
        series = series.pausing(midnight(ctx.now.date(), ctx.now) if start <= ctx.now else start, end)
    return reschedule(ctx, goal, series)


def _occurrence(ctx: Context, goal: Goal, reference: Reference) -> datetime:
    """The occurrence that the words point at, and otherwise the next."""
    assert goal.recurrence and goal.due
    if reference.periods:
        found = next(occurrences_in(goal, reference.periods[0]), None)
    else:
        coming = (goal.due, *goal.recurrence.upcoming(goal.due, SAMPLED_OCCURRENCES))
        found = next((each for each in coming if not reference.clock or is_at(reference.clock, each)), None)
    if found is None:
        raise _nothing_then(goal)
    return found


def _understood(ctx: Context, times: Sequence[str]) -> Reference:
    reference = reference_in(ctx, times)
    if times and reference == Reference():
        raise _not_understood(times)
    return reference


def _has_other_hours(goal: Goal, clock: datetime) -> bool:
    assert goal.recurrence and goal.due
    return goal.recurrence.comes_several_times_a_day or not is_at(clock, goal.due)


def _is_weekly(ctx: Context, goal: Goal) -> bool:
    assert goal.recurrence
    return len({moment.weekday() for moment in goal.recurrence.upcoming(ctx.now, SAMPLED_OCCURRENCES)}) == 1


def _only_nags(goal: Goal) -> bool:
    return goal.recurrence is not None and goal.recurrence.until_done


def _instant(moment: datetime) -> Period:
    return Period(moment, moment + timedelta(seconds=1))


def _new_title(goal: Goal, update: Update) -> str:
    """In "rename talk to Sam to talk to Ben", the first "to" is the old title's own."""
    receiver = word_pattern("reminders.receiver")
    head, *rest = receiver.split(update.new_title, 1)
    old_parts = receiver.split(goal.description, 1)
    continues = update.subject and rest and len(old_parts) > 1 and key_words(head) == key_words(old_parts[1])
    return rest[0] if continues and is_within(key_words(update.subject), old_parts[0]) else update.new_title


def _title(goal: Goal) -> str:
    return in_quotes(goal.description, MAX_QUOTED)


def _not_understood(times: Sequence[str]) -> UnclearError:
    return UnclearError(
        tr(
            "I'm not sure what {words} means here, so I changed nothing. "
            "Try “tomorrow”, “until Friday” or “on weekends”.",
            words=in_quotes(" ".join(times), MAX_QUOTED),
        )
    )


def _nothing_then(goal: Goal) -> UserError:
    assert goal.due
    values = {"title": _title(goal), "when": show_time(goal.due)}
    return UserError(tr("{title} does not come then, so I changed nothing. It next comes {when}.", **values))


_SERIES_EDITS: dict[str, Callable[[Context, Goal, Update], Outcome]] = {
    "cancelled": _cancelled,
    "skipped": _skipped,
    "excepted": _skipped,
    "paused": _paused,
    "resumed": _resumed,
    "ended": _ended,
    "moved": _moved,
}

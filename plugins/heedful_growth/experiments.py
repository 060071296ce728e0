"""The `experiments` command."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Literal

from heedful import Context, Experiment, Option, UserError, command, did_you_mean, escape

from . import books
from .books import Totals
from .maths.sequential import LIFT, interval
from .runs import Phase, Run

Verb = Literal["start", "stop", "pin"]


async def _names(ctx: Context, typed: str) -> list[str]:
    return [name for name in sorted(await ctx.experiments()) if name.startswith(typed.casefold())]


@command(everyday_word=True)
async def experiments(
    ctx: Context,
    action: Annotated[Verb | None, Option("What to do with one (workspace managers only)")] = None,
    name: Annotated[str, Option("The experiment", _names)] = "",
    variant: Annotated[str, Option("The variant to pin")] = "",
) -> str:
    """Show how each experiment is going, or start, stop or pin one."""
    declared = await ctx.experiments()
    if action and not ctx.event.workspace_manager:
        raise UserError("Only someone who manages this workspace can start, stop or pin an experiment.")
    shown = [declared[_one_of(declared, name, "experiment")]] if action or name else list(declared.values())
    if action:
        pinned = _one_of(shown[0].variants, variant, "variant") if action == "pin" else None
        await books.change(ctx, lambda totals: _after(totals, action, shown[0], pinned))
    runs = (await books.standing(ctx, fresh=True)).runs
    reports = ["\n".join(_report(one, _run_of(one, runs))) for one in sorted(shown, key=lambda one: one.name)]
    usage = f"Managers can use `{ctx.command_prefix}experiments start NAME`, `stop NAME` and `pin NAME VARIANT`."
    return "\n\n".join(reports if action else [*reports, usage])


def _one_of(known: Mapping[str, object], typed: str, what: str) -> str:
    spelled = "-".join(typed.casefold().replace("_", " ").split())
    if spelled not in known:
        choices = ", ".join(f"`{name}`" for name in sorted(known))
        problem = f"There is no such {what}.{did_you_mean(spelled, known)}" if spelled else f"Which {what}?"
        raise UserError(f"{problem} Choose from {choices}.")
    return spelled


def _run_of(experiment: Experiment, runs: Mapping[str, Run]) -> Run | None:
    run = runs.get(experiment.name)
    return run if run and run.fits(experiment) else None


def _after(totals: Totals, action: Verb, experiment: Experiment, pinned: str | None) -> Totals:
    run, number = _run_of(experiment, totals.runs), totals.runs_started + 1
    if action == "start":
        if run and run.is_collecting:
            raise UserError(f"`{experiment.name}` is already running. To begin afresh, stop it first.")
        run = Run.of(experiment, number)
    elif action == "pin":
        run = replace(run or Run.of(experiment, number), phase=Phase.PINNED, pinned=pinned)
    elif run and (run.is_collecting or run.pinned):
        run = replace(run, phase=Phase.STOPPED, pinned=None)
    else:
        raise UserError(f"`{experiment.name}` is not running.")
    return replace(totals, runs={**totals.runs, experiment.name: run}, runs_started=number)


def _report(experiment: Experiment, run: Run | None) -> Iterator[str]:
    yield f"**{experiment.name}**: {_verdict(run) if run else 'off.'}"
    yield escape(experiment.description)
    for number, variant in enumerate(experiment.variants):
        if run and (trials := run.trials[number]):
            successes = run.successes[number]
            low, high = interval(successes, trials)
            yield f"- `{variant}`: {successes / trials:.0%} of {trials:,} (95% interval {low:.0%} to {high:.0%})"
        else:
            yield f"- `{variant}`{': no outcomes yet' if run else ''}"


def _verdict(run: Run) -> str:
    earlier = f" `{run.winner}` had won." if run.winner else ""
    return {
        Phase.TESTING: "running, too early to tell.",
        Phase.WON: f"`{run.winner}` won. New threads now mostly get whichever is doing best.",
        Phase.DRAWN: f"ended, with no difference as large as {LIFT * 100:.0f} points.",
        Phase.PINNED: f"pinned to `{run.pinned}`.{earlier}",
        Phase.STOPPED: f"stopped.{earlier}",
    }[run.phase]

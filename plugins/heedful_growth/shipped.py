"""The experiments that come with Heedful."""

from datetime import timedelta

from heedful import Experiment

NUDGE_LEAD = Experiment(
    "nudge-lead",
    "When a deadline's last nudge comes. A success is a deadline marked done in time.",
    {"1-hour": {}, "3-hours": {"nudge_lead": timedelta(hours=3)}},
)
RECALL = "recall"


def recall_experiment(most_recalled: int) -> Experiment:
    return Experiment(
        RECALL,
        f"The usual number of memories, or up to {most_recalled}. A success is a liked answer that drew on memory.",
        {"usual": {}, "more": {"recall": most_recalled}},
    )

"""Train the affect plugin's lexicon and heads, and report how they do on a fifth of our examples, held out.

    uv run --group training python -m training.affect DATA_FOLDER

The folder holds goemotions.csv, clinc150.csv, kote.csv and korean-chat.csv; see docs/perception.md.
"""

import numpy as np

from heedful import LinearHead
from heedful_affect.reader import WEIGHTS
from training.affect import sources
from training.affect.fit import Table, fit_head
from training.affect.report import report
from training.affect.words import build_lexicon
from training.common import data_folder

HELD_OUT_STEP = 5


def train(name: str, own: Table, opinions: Table, requests: Table) -> LinearHead:
    rows = np.arange(len(own))
    held_out = rows % HELD_OUT_STEP == 0
    print(f"{name}: {report(fit_head(own.take(rows[~held_out]), opinions, requests), own.take(rows[held_out]))}")
    return fit_head(own, opinions, requests)


def main() -> None:
    folder = data_folder(__doc__)
    lexicon = build_lexicon()
    lexicon.save(WEIGHTS / "lexicon.npz")
    english = (sources.chat("english") + sources.prose(), sources.goemotions(folder), sources.clinc(folder, "train"))
    korean = (sources.chat("korean"), sources.kote(folder), sources.korean_small_talk(folder, lexicon))
    for name, examples in {"embedded": english, "english": english, "korean": korean}.items():
        tables = [Table.of(source, lexicon, embedded=name == "embedded") for source in examples]
        train(name, *tables).save(WEIGHTS / f"{name}.npz")


if __name__ == "__main__":
    main()

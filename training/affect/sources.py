"""Reads each data set as examples, mapping its own labels to ours."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from heedful import tokenize
from heedful_affect.lexicon import Lexicon, Rating
from heedful_affect.mood import CLASSES, DISTRESS, EMOTIONS, INTENTS, REQUESTS
from training.common import EXAMPLES, read_rows

NEUTRAL = EMOTIONS["neutral"]
IMPERSONAL = ("essay", "headline", "news", "travel")
CALM = {name: name == "neutral" for name in (*EMOTIONS, "emotional", DISTRESS)}

# Each public label's emotion among ours, if it has one, then its valence and arousal.
GOEMOTIONS = {
    "admiration": ("joy", 0.6, 0.45),
    "amusement": ("joy", 0.5, 0.55),
    "anger": ("anger", -0.7, 0.8),
    "annoyance": ("anger", -0.45, 0.55),
    "approval": (None, 0.3, 0.3),
    "caring": (None, 0.3, 0.35),
    "confusion": ("confusion", -0.15, 0.35),
    "curiosity": (None, 0.05, 0.35),
    "desire": (None, 0.2, 0.45),
    "disappointment": ("sadness", -0.5, 0.35),
    "disapproval": (None, -0.35, 0.4),
    "disgust": ("anger", -0.65, 0.6),
    "embarrassment": ("sadness", -0.45, 0.5),
    "excitement": ("joy", 0.7, 0.8),
    "fear": ("anxiety", -0.65, 0.7),
    "gratitude": ("gratitude", 0.6, 0.4),
    "grief": ("sadness", -0.75, 0.45),
    "joy": ("joy", 0.75, 0.6),
    "love": ("joy", 0.75, 0.55),
    "nervousness": ("anxiety", -0.55, 0.65),
    "neutral": ("neutral", 0.0, 0.25),
    "optimism": (None, 0.4, 0.4),
    "pride": ("joy", 0.65, 0.55),
    "realization": (None, 0.0, 0.3),
    "relief": ("calm", 0.45, 0.25),
    "remorse": ("sadness", -0.4, 0.3),
    "sadness": ("sadness", -0.65, 0.35),
    "surprise": ("surprise", 0.05, 0.65),
}
KOTE = {
    "없음": ("neutral", 0.0, 0.2),
    "기쁨": ("joy", 0.8, 0.6),
    "행복": ("joy", 0.8, 0.5),
    "즐거움/신남": ("joy", 0.7, 0.8),
    "감동/감탄": (None, 0.7, 0.6),
    "환영/호의": (None, 0.5, 0.4),
    "기대감": (None, 0.4, 0.5),
    "안심/신뢰": (None, 0.5, 0.2),
    "편안/쾌적": ("calm", 0.6, 0.1),
    "고마움": ("gratitude", 0.6, 0.35),
    "놀람": ("surprise", 0.0, 0.7),
    "당황/난처": ("confusion", -0.3, 0.5),
    "불안/걱정": ("anxiety", -0.6, 0.65),
    "공포/무서움": ("anxiety", -0.7, 0.8),
    "화남/분노": ("anger", -0.8, 0.85),
    "짜증": ("anger", -0.6, 0.65),
    "증오/혐오": ("anger", -0.8, 0.8),
    "불평/불만": (None, -0.4, 0.45),
    "안타까움/실망": (None, -0.4, 0.3),
    "슬픔": ("sadness", -0.7, 0.3),
    "절망": ("sadness", -0.8, 0.45),
    "서러움": ("sadness", -0.7, 0.4),
    "힘듦/지침": ("exhaustion", -0.6, 0.2),
    "귀찮음": (None, -0.3, 0.15),
    "재미없음": (None, -0.3, 0.15),
}
CLINC_INTENTS = {
    "goal_query": "todo_list reminder calendar meeting_schedule",
    "task": (
        "reminder_update todo_list_update calendar_update shopping_list_update schedule_meeting alarm timer text "
        "make_call book_flight book_hotel restaurant_reservation cancel_reservation order pay_bill transfer "
        "play_music update_playlist uber freeze_account"
    ),
    "information_query": (
        "definition fun_fact time timezone weather distance calories nutrition_info cook_time food_last recipe "
        "exchange_rate measurement_conversion spelling plug_type vaccines international_visa travel_alert "
        "oil_change_how jump_start what_can_i_ask_you who_made_you restaurant_reviews traffic carry_on"
    ),
    "clarification": "repeat",
    "feedback": "yes no greeting goodbye",
}


@dataclass(frozen=True)
class Example:
    text: str
    rating: Rating
    labels: Mapping[str, bool]
    """The intents and emotions known to hold, or known not to. The example teaches nothing about the rest."""

    @property
    def is_chat(self) -> bool:
        return "neutral" in self.labels


def is_distress(mood: Rating) -> bool:
    """The condition on which the agent offers support."""
    return mood.valence <= -0.5 and mood.arousal >= 0.5


def chat(name: str) -> list[Example]:
    examples = []
    for row in read_rows(EXAMPLES / "affect" / f"{name}.tsv"):
        labels = _only(CLASSES, *row["intents"].split(), row["emotion"]) | {DISTRESS: is_distress(_rating(row))}
        examples.append(Example(row["text"], _rating(row), labels))
    return examples


def prose() -> list[Example]:
    """Nobody is asking for anything in these, and in the impersonal genres nobody is telling how they feel."""
    examples = []
    for row in read_rows(EXAMPLES / "affect" / "prose.tsv"):
        labels = {} if "?" in row["text"] else _only((*REQUESTS, "feedback"))
        if row["genre"] in IMPERSONAL or row["valence"] == "0":
            labels["emotional"] = False
        if not is_distress(_rating(row)) or row["genre"] in IMPERSONAL:
            labels[DISTRESS] = False
        examples.append(Example(row["text"], _rating(row), labels))
    return examples


def goemotions(folder: Path) -> list[Example]:
    rows = read_rows(folder / "goemotions.csv")
    return [_mapped(row, GOEMOTIONS) for row in rows if row["split"] == "train"]


def kote(folder: Path) -> list[Example]:
    return [_mapped(row, KOTE) for row in read_rows(folder / "kote.csv")]


def clinc(folder: Path, split: str) -> list[Example]:
    ours = {theirs: intent for intent, names in CLINC_INTENTS.items() for theirs in names.split()}
    examples = []
    for row in read_rows(folder / "clinc150.csv"):
        if row["split"] == split and row["intent"] != "thank_you":
            intents = _only(INTENTS, ours[row["intent"]]) if row["intent"] in ours else {}
            examples.append(Example(row["text"], NEUTRAL, CALM | intents))
    return examples


def korean_small_talk(folder: Path, lexicon: Lexicon) -> list[Example]:
    """Everyday lines, which have no mood labels: those without a word of feeling are taken as neutral."""
    rows = read_rows(folder / "korean-chat.csv")
    texts = [row["text"] for row in rows if row["label"] == "daily"]
    return [Example(text, NEUTRAL, CALM) for text in texts if not lexicon.rated(tokenize(text))]


def _mapped(row: Mapping[str, str], table: Mapping[str, tuple[str | None, float, float]]) -> Example:
    entries = [table[label] for label in row["labels"].split("|") if label in table] or [(None, *NEUTRAL)]
    emotions, valences, arousals = zip(*entries, strict=True)
    labels = _only(EMOTIONS, *emotions) if any(emotions) else {}
    return Example(row["text"], Rating(fmean(valences), fmean(arousals)), labels)


def _rating(row: Mapping[str, str]) -> Rating:
    return Rating(float(row["valence"]), float(row["arousal"]))


def _only(names: Iterable[str], *holding: str) -> dict[str, bool]:
    return {name: name in holding for name in names}

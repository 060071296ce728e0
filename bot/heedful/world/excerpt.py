"""Picks the part of a long memory that a question is about."""

from ..chat.text import shorten
from ..language.sentences import split_sentences
from ..language.terms import terms_of

LONGEST_QUESTION = 1000
"""Only this much of a question is read."""


def excerpt(text: str, question: str, limit: int) -> str:
    if len(text) <= limit:
        return shorten(text, limit)
    asked, sentences = set(terms_of(question[:LONGEST_QUESTION])), split_sentences(text)
    shared = [len(asked.intersection(terms_of(sentence))) for sentence in sentences]
    start = shared.index(max(shared)) if shared else 0
    return shorten(" ".join(["…", *sentences[start:]]) if start else text, limit)

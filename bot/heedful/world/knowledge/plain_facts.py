"""Tells a message that only passes on facts from one that says how things are going."""

from ...language.words import word_pattern
from .statements import own_sentences, statements_in

LONGEST = 300
"""In characters. Whoever writes more has something to tell."""
LONGEST_ASIDE = 2
"""In words. A clause this short is a "by the way" or an item of a list, and need state nothing itself."""


def only_states_facts(text: str, speaker: str) -> bool:
    if (
        len(text) > LONGEST
        or word_pattern("facts.wellbeing").search(text)
        or word_pattern("facts.hardship").search(text)
    ):
        return False
    if not statements_in(text, speaker):
        return False
    sentences = own_sentences(text)
    clauses = (each.strip() for sentence in sentences for each in word_pattern("facts.clause_break").split(sentence))
    return all(len(clause.split()) <= LONGEST_ASIDE or statements_in(clause, speaker) for clause in clauses)

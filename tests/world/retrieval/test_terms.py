import pytest

from heedful.language.terms import terms_of


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Deploying", "deployed"),
        ("bought", "buy"),
        ("allergies", "allergic"),
        ("Café", "cafe"),
        ("ＡＰＩ", "api"),
        ("Ana’s", "ana"),
        ("release_notes", "release notes"),
        ("부산으로", "부산에서"),
        ("API를", "API 를"),
    ],
)
def test_spellings_of_one_word_give_the_same_terms(one, other):
    assert terms_of(one) == terms_of(other)


@pytest.mark.parametrize(("word", "text"), [("이사", "지난달에이사했어요"), ("집", "집에 가요"), ("회의", "회의는 끝")])
def test_a_korean_word_is_found_despite_particles_and_spacing(word, text):
    assert terms_of(word)[0] in terms_of(text)


def test_function_words_are_not_terms():
    assert terms_of("I won't, and what did you say? 저는 뭐") == []

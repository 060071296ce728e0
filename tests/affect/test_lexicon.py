import pytest

from heedful import tokenize
from heedful_affect.lexicon import Lexicon, Rating

HAPPY, WORRY = Rating(0.75, 0.5), Rating(-0.5, 0.625)
LEXICON = Lexicon({"happy": HAPPY, "worrying": WORRY, "걱정": WORRY, "행복": HAPPY})


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Happy!", [(HAPPY, False)]),
        ("unhappy", []),
        ("I don’t feel happy", [(HAPPY, True)]),
        ("no, happy", [(HAPPY, False)]),
        ("not that it makes me happy", [(HAPPY, False)]),
        ("can't stop worrying", [(WORRY, False)]),
        ("happy but worrying", [(Rating(0.375, 0.5), False), (WORRY, False)]),
        ("너무걱정돼요", [(WORRY, False)]),
        ("걱정", [(WORRY, False)]),
        ("안 행복해", [(HAPPY, True)]),
        ("행복하지 않아", [(HAPPY, True)]),
        ("걱정 마", [(WORRY, True)]),
        ("그동안 행복했어", [(HAPPY, False)]),
        ("걱정되는 마음", [(WORRY, False)]),
    ],
)
def test_words_are_found_with_their_negation(text, found):
    assert LEXICON.rated(tokenize(text)) == found


def test_a_saved_lexicon_gives_the_same_features(tmp_path):
    LEXICON.save(tmp_path / "lexicon.npz")
    text = "so happy, 걱정 없어!"
    assert Lexicon.load(tmp_path / "lexicon.npz").features(text).tolist() == LEXICON.features(text).tolist()

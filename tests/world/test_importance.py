import pytest

from heedful.world.importance import HIGHEST_IMPORTANCE, LOWEST_IMPORTANCE, estimate_importance


@pytest.mark.parametrize(
    "texts",
    [
        ["lol", "the coffee machine is loud", "I like the new coffee machine", "I signed the lease yesterday"],
        ["ㅋㅋ", "저는 커피를 좋아해요", "저는 어제 회사에서 승진했어요"],
        ["did we ship it on Friday?", "we shipped it on Friday"],
    ],
)
def test_news_outweighs_remarks_and_remarks_outweigh_noise(texts):
    scores = [estimate_importance(text) for text in texts]
    assert scores == sorted(set(scores))


def test_the_scale_runs_from_one_to_ten():
    assert estimate_importance("") == LOWEST_IMPORTANCE
    assert estimate_importance("I got married on 3 June. " * 2000) == HIGHEST_IMPORTANCE

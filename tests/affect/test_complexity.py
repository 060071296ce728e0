import pytest

from heedful_affect.complexity import complexity


@pytest.mark.parametrize(
    ("simple", "middling", "deep"),
    [
        (
            "ok",
            "remind me to send the deck on Friday",
            "Can you explain why the sync fails if two people edit at once, and compare locking with retries? "
            "I'd prefer retries because they are simpler, but I don't know how they behave under load.",
        ),
        (
            "응",
            "금요일에 자료 보내라고 알려줘",
            "둘이 동시에 수정하면 왜 동기화가 실패하는지 설명하고 잠금과 재시도를 비교해 줄래? "
            "재시도가 간단하지만 부하가 걸리면 어떻게 되는지 모르겠어.",
        ),
    ],
)
def test_complexity_grows_from_a_word_to_a_reasoned_question(simple, middling, deep):
    assert complexity(simple) < 0.05 < complexity(middling) < 0.2
    assert complexity(deep) > 0.6


def test_code_adds_complexity():
    assert complexity("fix ```x = 1```") > complexity("fix x = 1") + 0.1

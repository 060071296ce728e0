import pytest

from heedful.world.retrieval.speakers import Speakers

NAMES = ["Priya Raman", "tom_92", "Will", "김민수"]


@pytest.mark.parametrize(
    ("question", "named", "rest"),
    [
        ("what is priya's plan", ["Priya Raman"], "what is plan"),
        ("did Priya Raman go", ["Priya Raman"], "did go"),
        ("did Pri go", ["Priya Raman"], "did go"),
        ("did @tom_92 or tom go", ["tom_92"], "did or go"),
        ("when will Will go", ["Will"], "when will go"),
        ("Will it rain", [], "Will it rain"),
        ("민수님이 어디 갔어", ["김민수"], "어디 갔어"),
        ("김민수는 어디 갔어", ["김민수"], "어디 갔어"),
    ],
)
def test_names_are_recognised_as_people_write_them(question, named, rest):
    speakers = Speakers()
    numbers = {name: speakers.add(name, name) for name in NAMES}
    found, _, remainder = speakers.take_names(question)
    assert (found, remainder) == ({numbers[name] for name in named}, rest)


def test_a_renamed_speaker_answers_to_both_names():
    speakers = Speakers()
    number = speakers.add("u1", "Ana")
    speakers.add("u1", "Nina")
    assert speakers.take_names("ana")[0] == speakers.take_names("nina")[0] == {number}

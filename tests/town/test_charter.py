import pytest

from heedful import SetupError
from heedful_town.charter import SHIPPED, read_charter


def test_the_shipped_towns_have_4_and_25_personas():
    assert [len(read_charter(file).personas) for file in SHIPPED.values()] == [4, 25]


def test_a_file_as_an_editor_saves_it_reads_like_a_clean_one(hamlet):
    clean = read_charter(hamlet)
    text = (
        hamlet.read_text()
        .replace('home = "Hut"', 'home = " hut "')
        .replace("2027-03-01 07:50:00", '"2027-03-01T07:50"')
    )
    hamlet.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    read = read_charter(hamlet)
    assert (read.start, read.objects, read.place(read.personas[2].home)) == (clean.start, clean.objects, "Hut")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('home = "Hut"', 'home = "Hutt"', "personas.2.home: there is no place called 'Hutt'. Did you mean `Hut`?"),
        ("[places.Hut]", "[places.Mill.Hut]\n[places.Forge.Hut]", "personas.2.home: 'Hut' could be "),
        ('place = "Barn"', 'place = "Pub"', "events.0.place: there is no place"),
        ('"Cy Lark"', '"bo  wren"', "personas.2.name: 'bo wren' is there twice"),
        ("[places.Hut]", "[places.Hut]\n[places.hut]", "places: 'hut' is there twice"),
        ('home = "Hut"', "home = [1]", "personas.2.home: Input should be a valid string"),
        ('home = "Hut"', 'hom = "Hut"', "personas.2.hom: unknown key. Did you mean `home`?"),
        ('home = "Hut"', "", "personas.2.home: it is missing"),
        ('stove = "warm"', "stove = 3", "places.Forge.stove: a state is text"),
        ("[places.Hut]", '[places."A/B"]', "no slash"),
        ("[places.Hut]", "[places.Hut.a.b.c.d]", "places.Hut.a.b.c.d: places nest at most 4 deep"),
        ("[places.Hut]", "[places.Hut]\n" + "".join(f"[places.p{n}]\n" for n in range(100)), "at most 100 places"),
        ('stove = "warm"', "stove = " + "[" * 5000, "nested too deeply"),
        ("Cy works", "x" * 200_000, "at most 200,000 bytes"),
        ("2027-03-01 07:50:00", '"soon"', "start: soon is not a date and time"),
        ("11:00:00", "09:00:00", "events.0.end: it must be after the start"),
        ('"well dry"', '"the"', "news.0.phrases.0: 'the' is too common"),
        ('name = "Hamlet"', "name = Hamlet", "line 2"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_the_file_the_key_and_the_cause(hamlet, old, new, message):
    hamlet.write_text(hamlet.read_text().replace(old, new))
    with pytest.raises(SetupError) as raised:
        read_charter(hamlet)
    assert str(raised.value).startswith(f"{hamlet}: ")
    assert message in str(raised.value)

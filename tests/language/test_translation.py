from datetime import date

from heedful import (
    Config,
    cached_for_packs,
    load_plugins,
    spell_day,
    tr,
    tr_plural,
    use_language,
    word_list,
    word_pattern,
)
from heedful.plugins.sources import in_folder

CATALOGUE = """
msgid "{count} kettle is on"
msgid_plural "{count} kettles are on"
msgstr[0] "주전자 {count}개를 올렸어요"
"""


def test_a_plugin_brings_its_own_catalogue(tmp_path):
    (tmp_path / "locale/ko").mkdir(parents=True)
    (tmp_path / "locale/ko/kettle.po").write_text(CATALOGUE, "utf-8")
    (tmp_path / "kettle.py").write_text("from heedful import command\n@command\ndef boil(): ...")
    load_plugins(Config(), in_folder(tmp_path))
    assert tr_plural("{count} kettle is on", "{count} kettles are on", 2) == "2 kettles are on"
    with use_language("ko"):
        assert tr_plural("{count} kettle is on", "{count} kettles are on", 2) == "주전자 2개를 올렸어요"


def test_what_was_worked_out_from_word_lists_follows_a_plugin_that_adds_to_them(tmp_path):
    @cached_for_packs()
    def teas():
        return set(word_list("teapot.teas"))

    assert teas() == set() and not word_pattern("teapot.teas").search("Oolong")
    (tmp_path / "locale/en").mkdir(parents=True)
    (tmp_path / "locale/en/teapot.toml").write_text('teas = ["oolong"]')
    (tmp_path / "teapot.py").write_text("from heedful import command\n@command\ndef brew(): ...")
    load_plugins(Config(), in_folder(tmp_path))
    assert teas() == {"oolong"} and word_pattern("teapot.teas").search("Oolong")


def test_what_has_no_translation_stays_english_and_values_stay_text():
    with use_language("ko"):
        assert tr("Nobody translated {this}.", this="{that}") == "Nobody translated {that}."


def test_dates_follow_the_language():
    with use_language("ko"):
        assert spell_day(date(2027, 3, 4)) == "3월 4일(목)"
    assert spell_day(date(2027, 3, 4), with_year=True) == "Thu 4 Mar 2027"

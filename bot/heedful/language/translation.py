"""Puts what the agent says into the current language, from gettext catalogues."""

from dataclasses import dataclass
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from .packs import cached_for_packs, current_language, locale_folders


def tr(text: str, /, **values: object) -> str:
    """The text in the current language, with the values put into its `{fields}`."""
    translated = translations(current_language()).gettext(text)
    return translated.format(**values) if values else translated


def tr_plural(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Like `tr`, in the form that the language uses for this number, which is also the value of `{count}`."""
    return translations(current_language()).ngettext(singular, plural, count).format(count=count, **values)


@dataclass(frozen=True, slots=True)
class Translatable:
    """A string for a constant or a table. It is translated when called, with the values for its `{fields}`."""

    text: str
    context: str = ""
    """Tells apart two uses of one English text that another language words differently."""

    def __call__(self, /, **values: object) -> str:
        if not self.context:
            return tr(self.text, **values)
        return translations(current_language()).pgettext(self.context, self.text).format(**values)


@cached_for_packs()
def translations(code: str) -> NullTranslations:
    """All of a language's catalogues as one. The first call for a language reads its files."""
    if not (files := [file for folder in locale_folders(code) for file in sorted(folder.glob("*.po"))]):
        return NullTranslations()
    from babel.messages import Catalog, mofile, pofile

    merged, compiled = Catalog(code, fuzzy=False), BytesIO()
    for file in files:
        for message in pofile.read_po(BytesIO(file.read_bytes()), code):
            if message.id:
                merged[message.id] = message  # Where an id is taken, the first translation stays.
    mofile.write_mo(compiled, merged)
    compiled.seek(0)
    return GNUTranslations(compiled)

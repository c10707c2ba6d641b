import gettext
import io
import pickle
from string import Formatter

import pytest

from tests import catalogues
from tienlen_service.plumbing.messages import CATALOGUES, Message, languages, plural

TRANSLATED = sorted(file.parts[-3] for file in CATALOGUES.glob("*/*/*.po"))
each_language = pytest.mark.parametrize("language", TRANSLATED)


def values_in(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_every_catalogue_is_offered():
    assert "vi" in TRANSLATED
    assert languages() == ["en", *TRANSLATED]


@each_language
def test_no_translation_is_missing_or_stale(language):
    kept = catalogues.read(language)
    wanted = catalogues.up_to_date(kept)
    assert {(m.id, m.context) for m in kept} == {(m.id, m.context) for m in wanted}, "make messages"
    assert catalogues.untranslated(kept) == []
    assert [message.id for message in kept if message.fuzzy] == []


@each_language
def test_the_compiled_catalogue_is_current(language):
    def entries(data):
        return {k: v for k, v in gettext.GNUTranslations(io.BytesIO(data))._catalog.items() if k}

    compiled = catalogues.path_of(language, ".mo").read_bytes()
    assert entries(compiled) == entries(catalogues.compiled(catalogues.read(language)))


@each_language
def test_a_translation_uses_only_the_values_that_it_is_given(language):
    for message in filter(lambda message: message.id, catalogues.read(language)):
        given = set().union(*map(values_in, catalogues.forms(message.id)))
        for text in catalogues.forms(message.string):
            assert values_in(text) <= given | ({"n"} if message.pluralizable else set()), message.id


def test_a_value_stays_text_and_a_message_survives_pickling():
    message = pickle.loads(pickle.dumps(Message("No {name}.", name="{name.__class__}")))
    assert message == message.to("vi") == "No {name.__class__}."


def test_a_number_chooses_the_form():
    assert [plural("{n} fig", "{n} figs", n=n) for n in (0, 1, 2)] == ["0 figs", "1 fig", "2 figs"]


def test_thousands_are_grouped_as_the_language_does():
    message = Message("{name}, {chips:+,}", name="1,000", chips=2_000_000)
    assert (message, message.to("vi")) == ("1,000, +2,000,000", "1,000, +2.000.000")

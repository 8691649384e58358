import gettext

import pytest
from babel.messages.catalog import Message
from django.conf import settings

from tools.translations import catalogues, checks, sources

CARDS = ("%(count)d card", "%(count)d cards")
SIX_FORMS = ("لا أوراق", "ورقة", "ورقتان", "%(count)d أوراق", "%(count)d ورقة", "%(count)d ورقة")


@pytest.fixture(scope="module")
def ours():
    return list(sources.our_messages())


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES if code != "en"])
def test_every_string_is_translated_and_compiled(language, ours):
    wanted = [*ours, *sources.library_gaps(language)]
    found = list(checks.problems(language, wanted, catalogues.po_path(language)))
    assert not found, f"{len(found)} problems. Run `python -m tools.translations`.\n" + "\n".join(found[:20])


def test_strings_are_found_in_python_and_in_templates(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/a.py").write_text('pgettext_lazy("suit", "clubs")\nBadFormat("Bad %(x)s", x=1)\n')
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/a.html").write_text(
        "    <p title=\"{% translate 'Draw' %}\">it's\n  {{ x|default:_('Nobody') }}\n"
        "{% blocktranslate trimmed count n=n %}\n {{ n }} card\n{% plural %}\n {{ n }} cards\n{% endblocktranslate %}"
    )
    assert [(message.context, message.id) for message in sources.our_messages(tmp_path)] == [
        ("suit", "clubs"),
        (None, "Bad %(x)s"),
        (None, "Draw"),
        (None, "Nobody"),
        (None, ("%(n)s card", "%(n)s cards")),
    ]


def saved(tmp_path, source, translation, **options):
    catalogue = catalogues.merged("ar", [], catalogues.read(tmp_path / "none.po"))
    catalogue.add(source, translation, **options)
    path = catalogues.po_path("ar", tmp_path)
    catalogues.write(catalogue, path)
    return path


@pytest.mark.parametrize(
    ("source", "translation", "options", "fault"),
    [
        ("Draw", "اسحب", {}, None),
        (CARDS, SIX_FORMS, {}, None),
        ("Draw", "", {}, "untranslated"),
        ("Draw", "اسحب", {"flags": ["fuzzy"]}, "fuzzy"),
        (CARDS, (*SIX_FORMS[:5], ""), {}, "missing plural form"),
        (CARDS, (*SIX_FORMS[:5], "أوراق"), {}, "mismatched placeholders"),
        (("%d card", "%d cards"), ("ورقة",) + ("%d ورقة",) * 5, {}, "mismatched placeholders"),
        ("Hello %(name)s", "أهلا %(nom)s", {}, "mismatched placeholders"),
        ("Hello %(name)s", "أهلا %(name)s 5%", {}, "mismatched placeholders"),
        ("<b>Draw</b>", "<b>اسحب", {}, "mismatched markup"),
        ("Draw", '"اسحب"', {}, "mismatched markup"),
    ],
)
def test_each_kind_of_fault_is_named(tmp_path, source, translation, options, fault):
    found = checks.problems("ar", [Message(source)], saved(tmp_path, source, translation, **options))
    assert [problem.partition(":")[0] for problem in found] == ([fault] if fault else [])


def test_a_string_that_left_the_sources_is_obsolete(tmp_path):
    assert list(checks.problems("ar", [], saved(tmp_path, "Draw", "اسحب"))) == ["obsolete: 'Draw'"]


def test_an_edit_that_was_not_compiled_is_stale(tmp_path):
    path = saved(tmp_path, "Draw", "اسحب")
    path.write_bytes(path.read_bytes().replace("اسحب".encode(), "خذ".encode()))
    assert list(checks.problems("ar", [Message("Draw")], path)) == ["stale: django.mo"]


def test_updating_keeps_translations_and_changes_nothing_the_second_time(tmp_path):
    path, versions = saved(tmp_path, CARDS, SIX_FORMS), set()
    for _ in range(2):
        wanted = [Message(CARDS, locations=[("a.py", None)]), Message("New")]
        catalogues.write(catalogues.merged("ar", wanted, catalogues.read(path)), path)
        versions.add(path.read_bytes())
    arabic = gettext.translation("django", tmp_path, ["ar"])
    assert [arabic.ngettext(*CARDS, count) for count in (0, 1, 2, 7, 11, 100)] == list(SIX_FORMS)
    assert len(versions) == 1

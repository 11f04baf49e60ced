import json

import pytest
from babel.messages import Message
from django.utils import translation

from tools import catalogues, translations


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
@pytest.mark.parametrize("label", catalogues.PACKAGES)
def test_every_text_is_translated_and_compiled(label, language):
    catalogue = catalogues.current(label, language)
    faults = {catalogues.key(m): catalogues.fault(m, language) for m in catalogue if m.id}
    advice = f"run: python tools/translations.py {label}"

    assert {key: fault for key, fault in faults.items() if fault} == {}, advice
    assert catalogues.is_compiled(label, language, catalogue), advice
    with translation.override(language):
        plain = [m.id for m in catalogue if m.id and not (m.context or m.pluralizable)]
        assert translation.gettext(max(plain, key=len)) != max(plain, key=len), "Django reads it"


@pytest.mark.parametrize(
    ("english", "russian", "fault"),
    [
        ("Turn %(n)s", "Ход %(number)s", "placeholders differ"),
        ("Turn {n}", "Ход", "placeholders differ"),
        ("<b>Turn</b>", "<b>Ход", "placeholders differ"),
        ("%(n)s%% hit", "%(n)s% попаданий", "doubled"),
        (
            ("One ship", "%(n)s ships"),
            ("Один корабль", "%(n)s корабля", "%(n)s кораблей"),
            "differ",
        ),
        (("%(n)s ship", "%(n)s ships"), ("%(n)s корабль", "%(n)s корабля"), "needs 3"),
    ],
)
def test_a_translation_that_would_misprint_is_a_fault(english, russian, fault):
    assert fault in catalogues.fault(Message(english, russian), "ru")


def test_the_tool_extracts_fills_and_notices_a_stale_catalogue(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(catalogues, "ROOT", tmp_path)
    (tmp_path / "tactical").mkdir(parents=True)
    (tmp_path / "tactical/__init__.py").write_text('pgettext_lazy("helm", "Turn")')
    (tmp_path / "templates/tactical").mkdir(parents=True)
    (tmp_path / "templates/tactical/list.html").write_text(
        "    <p>It's (\n  {% blocktranslate count n=n %}{{ n }} ship"
        "{% plural %}{{ n }} ships{% endblocktranslate %}"
    )
    assert translations.main(["tactical"]) == 1
    assert '"%(n)s ship" (plural): untranslated' in capsys.readouterr().out

    fill = {
        "helm::Turn": ["Поворот", "Zwrot"],
        "%(n)s ship": [
            ["%(n)s корабль", "%(n)s корабля", "%(n)s кораблей"],
            ["%(n)s okręt", "%(n)s okręty", "%(n)s okrętów"],
        ],
    }
    (tmp_path / "fill.json").write_text(json.dumps(fill))
    assert translations.main(["tactical", "--fill", str(tmp_path / "fill.json")]) == 0
    assert catalogues.is_compiled("tactical", "pl", catalogues.current("tactical", "pl"))

    po = catalogues.po_path("tactical", "pl")
    po.write_bytes(po.read_bytes().replace(b"Zwrot", b"Obrot"))
    assert not catalogues.is_compiled("tactical", "pl", catalogues.current("tactical", "pl"))

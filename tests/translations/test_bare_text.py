"""Words that a template shows without asking for a translation. Mark what is no language with translate="no"."""

import re
from html.parser import HTMLParser

from tools.translations.sources import ROOT

SPOKEN_ATTRIBUTES = {"alt", "aria-label", "aria-description", "hx-confirm", "label", "placeholder", "title"}
NOT_LANGUAGE = {"code", "kbd", "pre", "samp", "script"}
FOR_MACHINES = {"check_deal.txt", "come_back.html", "robots.txt"}
WORD = re.compile(r"[^\W\d_]{2,}")
NOT_SHOWN = re.compile(
    r"""{%\s*(blocktranslate|comment)\b.*?{%\s*end\1\s*%}
      | {%\s*block\s+\w+_(?:class|attributes)\s*%}.*?{%\s*endblock.*?%}
      | {%.*?%} | {{.*?}} | {\#.*?\#}""",
    re.DOTALL | re.VERBOSE,
)


class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.words, self.silent_in = [], None

    def handle_starttag(self, tag, attrs):
        if tag in NOT_LANGUAGE or ("translate", "no") in attrs:
            self.silent_in = self.silent_in or tag
        self.words += [value for name, value in attrs if name in SPOKEN_ATTRIBUTES and WORD.search(value or "")]

    def handle_endtag(self, tag):
        if tag == self.silent_in:
            self.silent_in = None

    def handle_data(self, data):
        if not self.silent_in and WORD.search(data):
            self.words.append(data.strip())


def bare_text(source):
    reader = Reader()
    reader.feed(NOT_SHOWN.sub(" ", source))
    reader.close()
    return reader.words


def test_bare_text_is_noticed():
    source = """<p title="Stock" class="big">{% translate "Draw" %} a card {{ n }} <kbd>Enter</kbd> &times;</p>"""
    assert bare_text(source) == ["Stock", "a card"]


def test_no_template_has_bare_text():
    paths = [path for kind in ("html", "txt") for path in ROOT.glob(f"templates/**/*.{kind}")]
    assert len(paths) > 50
    found = {
        str(path.relative_to(ROOT)): bare_text(path.read_text(encoding="utf-8"))
        for path in paths
        if path.name not in FOR_MACHINES
    }
    assert {name: words for name, words in found.items() if words} == {}

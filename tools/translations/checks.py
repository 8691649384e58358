"""What can be wrong with a catalogue."""

import gettext
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message

from tools.translations.catalogues import compiled, entries, merged, read

PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+ #.\d]*[a-z]|%|\{\w*\}")
# Templates do not escape translations, so a new quote or bracket could end an attribute or start a tag.
MARKUP = re.compile(r'<[^<>]*>|[<>"]')


def problems(language: str, wanted: Iterable[Message], path: Path) -> Iterator[str]:
    stored = read(path)
    fresh = merged(language, wanted, stored)
    for key in sorted(entries(stored).keys() - entries(fresh).keys()) + [str(key) for key in stored.obsolete]:
        yield f"obsolete: {key!r}"
    for key, message in entries(fresh).items():
        if fault := fault_in(message, fresh):
            yield f"{fault}: {key!r}"
    mo = path.with_suffix(".mo")
    if not mo.exists() or contents(mo.read_bytes()) != contents(compiled(stored)):
        yield f"stale: {mo.name}"


def fault_in(message: Message, catalogue: Catalog) -> str | None:
    forms = [message.string or ""] if isinstance(message.string, str | None) else list(message.string)
    source = message.id if isinstance(message.id, str) else message.id[-1]
    if not any(forms):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    if message.pluralizable and (len(forms) != catalogue.num_plurals or not all(forms)):
        return "missing plural form"
    for index, form in enumerate(forms):
        missing = placeholders(source) - placeholders(form)
        # "Two cards" may spell its number out, and so drop one named placeholder.
        if message.pluralizable and stands_for_one_number(catalogue, index) and len(missing) == 1:
            missing = {name for name in missing if not name.startswith(("%(", "{"))}
        if missing or placeholders(form) - placeholders(source):
            return "mismatched placeholders"
        if Counter(MARKUP.findall(form)) != Counter(MARKUP.findall(source)):
            return "mismatched markup"
    return None


def placeholders(text: str) -> set[str]:
    return set(PLACEHOLDER.findall(text)) - {"%%"}


def stands_for_one_number(catalogue: Catalog, index: int) -> bool:
    form_of = gettext.c2py(catalogue.plural_expr)
    return sum(form_of(count) == index for count in range(200)) == 1


def contents(mo: bytes) -> dict[object, str]:
    """Without the header, which names the version of Babel."""
    messages: dict[object, str] = vars(gettext.GNUTranslations(BytesIO(mo)))["_catalog"]
    return {key: text for key, text in messages.items() if key}

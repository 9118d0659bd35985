"""The tables in force as TOML, with the comments of the built-in files."""

import re
from collections.abc import MutableMapping, Sequence
from typing import Any

from worldgen.base.decoding import spelling
from worldgen.rules.built_in import built_in_tables, built_in_text
from worldgen.rules.merging import differences

_PREFACE = """\
# House rules. Change what you like and delete the rest: a file needs only what differs.
# Tables merge key by key, a new name adds a row, and a list replaces the whole list.
# Use it with `worldgen new --rules FILE`, or in mid-campaign with `worldgen rules --apply FILE`.
"""
_HEADER_WITH_ITS_COMMENTS = re.compile(r"^(?:#.*\n|\n)*\[+(\w+)", re.MULTILINE)


def commented_toml(rules: dict[str, Any], wanted: Sequence[str]) -> str:
    names = dict.fromkeys(spelling(name, rules, "table", ()) for name in wanted) or rules
    texts, built_in = _text_by_table(), built_in_tables()
    parts = [_PREFACE]
    for name in names:
        changes = differences({name: built_in.get(name)}, {name: rules[name]})
        parts.append((_rewritten(texts.get(name, ""), changes) if changes else texts[name]).strip() + "\n")
    return "\n".join(parts)


def _text_by_table() -> dict[str, str]:
    text = built_in_text()
    headers = list(_HEADER_WITH_ITS_COMMENTS.finditer(text))
    ends = [header.start() for header in headers[1:]] + [len(text)]
    texts: dict[str, str] = {}
    for header, end in zip(headers, ends, strict=True):
        texts[header[1]] = texts.get(header[1], "") + text[header.start() : end]
    return texts


def _rewritten(text: str, changes: dict[str, Any]) -> str:
    import tomlkit

    document = tomlkit.parse(text)
    _assign(document, changes)
    return tomlkit.dumps(document)


def _assign(table: MutableMapping[str, Any], changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(table.get(key), MutableMapping):
            _assign(table[key], value)
        else:
            table[key] = value

"""What a paragraph or a run is, by its own properties and its style's."""

import re
from collections.abc import Iterator
from typing import Literal

from ownwords.formats.word.package import Element, Package, local_name

Role = Literal["prose", "item", "heading", "code", "fixed", "quotation"]
# Word stores the names of its own styles in English, whatever language it shows them in.
_ROLES: dict[Role, re.Pattern[str]] = {
    "heading": re.compile(r"heading \d|(sub)?title|toc heading|table heading"),
    "code": re.compile(r"(.* )?(code|preformatted|verbatim)( .*)?|macro( text)?"),
    "fixed": re.compile(r"(.* )?caption|toc \d|contents \d|bibliography.*|author|date|signature"),
    "quotation": re.compile(r"(.* )?quot(e|ations?)|block ?(text|quote)"),
}
_BODY_LEVEL = "9"


class Styles:
    def __init__(self, package: Package) -> None:
        self._w = w = package.w
        styles = package.related("styles")
        found = () if styles is None else styles.iter(f"{w}style")
        self._styles = {style.get(f"{w}styleId"): style for style in found}
        self._looks: dict[str, dict[str, str]] = {}

    def role(self, paragraph: Element) -> tuple[Role, int]:
        """With a heading's level, from 0 for a title, or an item's depth."""
        is_listed = False
        for holder in self._inherited(paragraph, self._value(paragraph, "pPr", "pStyle")):
            name = (self._value(holder, "name") or "").lower()
            for role, pattern in _ROLES.items():
                if pattern.fullmatch(name):
                    return role, _digit(name)
            if (level := self._value(holder, "pPr", "outlineLvl")) not in (None, _BODY_LEVEL):
                return "heading", _digit(level) + 1
            is_listed |= self._value(holder, "pPr", "numPr", "numId") not in (None, "0")
        depth = _digit(self._value(paragraph, "pPr", "numPr", "ilvl"))
        return ("item", depth) if is_listed else ("prose", 0)

    def looks(self, style: str) -> dict[str, str]:
        """A character style's properties, by their names, and "code" if it is for that."""
        if style not in self._looks:
            looks = self._looks[style] = {}
            for holder in reversed([*self._inherited(None, style)]):
                looks |= self.properties(holder.find(f"{self._w}rPr"))
                if _ROLES["code"].fullmatch((self._value(holder, "name") or "").lower()):
                    looks["code"] = ""
        return self._looks[style]

    def properties(self, holder: Element | None) -> dict[str, str]:
        own = () if holder is None else holder
        return {local_name(each): each.get(f"{self._w}val", "") for each in own}

    def _inherited(self, own: Element | None, name: str | None) -> Iterator[Element]:
        if own is not None:
            yield own
        seen = set()
        while name in self._styles and name not in seen:
            seen.add(name)
            yield self._styles[name]
            name = self._value(self._styles[name], "basedOn")

    def _value(self, holder: Element, *path: str) -> str | None:
        found = holder.find("/".join(self._w + step for step in path))
        return None if found is None else found.get(f"{self._w}val")


def _digit(text: str | None) -> int:
    return int(text[-1]) if text and text[-1].isdecimal() else 0

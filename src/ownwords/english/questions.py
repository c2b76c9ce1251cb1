"""What a query asks about, and the kind of answer that it wants."""

from ownwords.english.features import OPEN_CLASS

_CONTENT = (*OPEN_CLASS, "FW")
_EMPTY = frozenset("be is are was were do does did has have had many much".split())  # noqa: SIM905
_QUANTITIES = ("CARDINAL", "MONEY", "PERCENT", "QUANTITY")

ANSWER_TYPES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(
        ["when", "what time", "what year", "what day", "how long", "how old"], ("DATE", "TIME")
    ),
    **dict.fromkeys(["how many", "how much", "how far", "how big", "cost", "price"], _QUANTITIES),
    **dict.fromkeys(["what proportion", "what share", "what percentage"], _QUANTITIES),
    **dict.fromkeys(["where", "which city", "which town", "which country"], ("GPE", "LOC", "FAC")),
    **dict.fromkeys(["who", "whom", "whose"], ("PERSON", "ORG", "NORP")),
}
ASKS_WHY = frozenset(["why"])
GIVES_REASON = frozenset(["because", "since", "due", "after", "thanks"])


def is_content(word: str, tag: str) -> bool:
    return tag.startswith(_CONTENT) and word not in _EMPTY

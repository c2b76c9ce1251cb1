"""Corpus text with spaces round its punctuation, put back as a person would type it."""

import re

_STEPS = [
    (re.compile(r"`` ?"), "“"),
    (re.compile(r" ?''"), "”"),
    (re.compile(r" (n't|'(?:s|re|ve|ll|d|m))(?= |$|”)", re.IGNORECASE), r"\1"),
    (re.compile(r"(?<=s) '(?= )"), "'"),
    (re.compile(r" ([,.;:!?%)\]]+)(?= |$|”)"), r"\1"),
    (re.compile(r"([(\[$£€]) "), r"\1"),
    (re.compile(r"(?<= )---(?= )"), "—"),
]


def detokenize(text: str) -> str:
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return text

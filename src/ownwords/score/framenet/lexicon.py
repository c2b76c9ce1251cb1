"""FrameNet's frames and roles, and the places in a sentence where its words may evoke them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, product
from typing import NamedTuple

from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

# The starts of the Penn tags of FrameNet's parts of speech.
TAGS = {"V": "VB", "N": "NN", "A": "JJ", "ADV": "RB", "PREP": "IN", "SCON": "IN", "NUM": "CD"}
_PARTICLES = ("prt", "advmod", "prep")


class Match(NamedTuple):
    sense: int
    tokens: tuple[int, ...]


@dataclass(frozen=True)
class Lexicon:
    """A sense is a lexical unit. Senses, frames and roles are numbered in these lists' order."""

    frames: list[str]
    roles: list[list[tuple[str, bool]]]  # of each frame: its name, and whether it is core
    parents: dict[str, list[str]]
    sense_frames: list[int]
    sense_tags: list[str]
    sense_words: list[str]  # spaces between words, and bars between the forms of one

    @cached_property
    def first_roles(self) -> list[int]:
        return [0, *accumulate(map(len, self.roles))]

    @cached_property
    def _index(self) -> dict[str, dict[str, list[tuple[int, list[list[str]]]]]]:
        """By a sense's first word and then its second, which may be "": it, and its other words."""
        index: dict[str, dict[str, list[tuple[int, list[list[str]]]]]] = {}
        for sense, words in enumerate(self.sense_words):
            first, *rest = (word.split("|") for word in words.split(" "))
            for form, second in product(first, rest[0] if rest else [""]):
                index.setdefault(form, {}).setdefault(second, []).append((sense, rest))
        return index

    def matches(self, sentence: Sentence, parse: Parse) -> list[Match]:
        """In the order of their first tokens."""
        index, words, found = self._index, sentence.lower, []
        for token, word in enumerate(words[1:-1], 1):
            # Mr. and its like keep their stop, and a compound's last part is its head.
            senses = index.get(word) or index.get(word.rstrip(".").rpartition("-")[2])
            if not senses:
                continue
            found += [Match(sense, (token,)) for sense, _ in senses.get("", ())]
            for sense, rest in senses.get(words[token + 1] or " ", ()):
                if all(words[t] in forms for t, forms in enumerate(rest, token + 1)):
                    found.append(Match(sense, tuple(range(token, token + len(rest) + 1))))
            for t in parse.children[token]:
                if t > token + 1 and parse.labels[t] in _PARTICLES:  # picked it up
                    found += [
                        Match(sense, (token, t))
                        for sense, rest in senses.get(words[t], ())
                        if len(rest) == 1 and self.sense_tags[sense] == "VB"
                    ]
        return found

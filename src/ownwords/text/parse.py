"""A dependency parse, indexed like its sentence."""

from dataclasses import dataclass, field
from functools import cached_property

# Labels in a converted treebank, where its own scheme does not say enough.
UNLABELLED = ""  # the head is known, but not the label
UNATTACHED = "?"  # neither is known: the head only keeps the tree whole


@dataclass(frozen=True)
class Parse:
    """Its language's own tags, ClearNLP labels (as in spaCy's English) and BIO names. A root's head
    is 0."""

    tags: list[str]
    heads: list[int]
    labels: list[str]
    names: list[str]
    # Other heads that the parser found plausible, for the tokens that have any.
    rival_heads: dict[int, list[int]] = field(default_factory=dict, compare=False)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for token in range(1, len(self.heads) - 1):
            children[self.heads[token]].append(token)
        return children

    def ancestors(self, token: int) -> list[int]:
        """From the token itself up to the root word."""
        chain = []
        while token:
            chain.append(token)
            token = self.heads[token]
        return chain

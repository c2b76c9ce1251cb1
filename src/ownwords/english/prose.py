"""With other sentences to drop instead, a summary needs no telegram style and no fragment."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs
from ownwords.constraints.guards.rules import Rules
from ownwords.decode.problem import Clause
from ownwords.english.pronouns import is_bare_quantity
from ownwords.english.reading import SUBJECTS, Reading
from ownwords.english.tags import FINITE

PROSE = Rules()
_ASIDES = frozenset(["relcl", "advcl", "acl"])


@PROSE.register("grammar", "[The] mayor thanked [her] staff.")
def small_word(r: Reading) -> Iterator[Clause]:
    for token in r.tokens:
        if r.heads[token] and (r.labels[token] in ("det", "poss") or r.tags[token] == "PRP"):
            yield needs(r.heads[token], token)


@PROSE.register("grammar", "The bridge [was] closed on Monday.")
def main_verb(r: Reading) -> Iterator[Clause]:
    finite = (token for token, tag in enumerate(r.tags) if tag in FINITE)
    if verbs := [
        v for v in finite if _ASIDES.isdisjoint(r.labels[t] for t in r.parse.ancestors(v))
    ]:
        yield tuple(verbs)


@PROSE.register("grammar", "[The team] lost the first game and won the second.")
def shared_subject(r: Reading) -> Iterator[Clause]:
    """A verb after `and` that has no subject of its own."""
    for verb, _ in r.arcs("conj"):
        first = verb
        while r.labels[first] == "conj" and not r.children(first, *SUBJECTS):
            first = r.parse.heads[first]
        if first != verb and r.tags[verb].startswith("VB"):
            yield from (needs(verb, subject) for subject in r.children(first, *SUBJECTS)[:1])


@PROSE.register("grammar", "Three [of the passengers] were taken to hospital.")
def what_is_counted(r: Reading) -> Iterator[Clause]:
    for subject, _ in r.arcs(*SUBJECTS):
        if is_bare_quantity(r.sentence, r.parse, subject):
            yield from (needs(subject, of) for of in r.children(subject, "prep", "relcl")[:1])

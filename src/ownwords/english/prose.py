"""With other sentences to drop instead, a summary needs no telegram style and no fragment."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs
from ownwords.constraints.guards.rules import Rules
from ownwords.decode.problem import Clause
from ownwords.english.reading import Reading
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

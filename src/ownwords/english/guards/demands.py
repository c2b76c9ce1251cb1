"""What several rules demand, each of the words that its own pattern finds."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs, together
from ownwords.decode.problem import Clause
from ownwords.english import promotion
from ownwords.english.reading import ARGUMENTS, SUBJECTS, Reading


def governs_its_clause(r: Reading, place: range) -> Iterator[Clause]:
    """Nothing that a word or phrase qualifies stays without it."""
    word = place[0]
    yield from together(place)
    governed = {*r.up_to_clause(word), *r.scope_in_clause(place[-1])}
    yield from (needs(token, word) for token in governed if token not in place)


def governs_its_statement(r: Reading, tag: int) -> Iterator[Clause]:
    """Nothing in the statement round a tag, such as `police claim`, stays without it."""
    statement = r.statement(tag)
    yield from (needs(token, tag) for token in r.tokens if token in statement and token != tag)


def needed_by_head(r: Reading, token: int) -> Iterator[Clause]:
    """Where the parser is in doubt, it is needed only if every plausible head stays."""
    head, label = r.heads[token], r.labels[token]
    instead = promotion.stand_ins(r, token) if label in ARGUMENTS else []
    if token not in r.parse.rival_heads:
        yield needs(head, token, *instead)
        return
    rivals = [rival for rival in r.parse.rival_heads[token] if rival or label not in ARGUMENTS]
    if label in SUBJECTS:  # a verb has a subject, whichever noun it is part of
        rivals = [rival for rival in rivals if not r.is_noun(rival) or rival > token]
    elif label in ("acomp", "attr"):  # "The room was." is never a sentence
        rivals = []
    yield needs(head, token, *instead, *(-rival for rival in rivals))
    if rivals and all(head in r.parse.ancestors(rival) for rival in rivals):
        yield needs(head, token, *instead, *rivals)

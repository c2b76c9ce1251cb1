"""A verb needs its subject, auxiliaries and objects, and a clause what introduces it."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs
from ownwords.decode.problem import Clause
from ownwords.english import lexicon, promotion
from ownwords.english.guards.demands import needed_by_head
from ownwords.english.guards.registry import register_rule
from ownwords.english.reading import AUXILIARIES, SUBJECTS, Reading
from ownwords.english.tags import FINITE
from ownwords.text.tokens import Kind


@register_rule("grammar", "[The farmer] sold his cows.", fallback=True)
def subject(r: Reading) -> Iterator[Clause]:
    for token, _ in r.arcs(*SUBJECTS):
        yield from needed_by_head(r, token)


@register_rule("grammar", "The farmer sold [his cows].", fallback=True)
def direct_object(r: Reading) -> Iterator[Clause]:
    for token, _ in r.arcs("dobj"):
        if not _is_optional_object(r, token):
            yield from needed_by_head(r, token)


@register_rule("grammar", "The room was [clean].", fallback=True)
def predicative(r: Reading) -> Iterator[Clause]:
    for token, _ in r.arcs("attr", "acomp", "oprd"):
        yield from needed_by_head(r, token)


@register_rule("truth", "The court did not find the driver [guilty].")
def second_predicate(r: Reading) -> Iterator[Clause]:
    """Without it the verb has another sense."""
    for token, verb in r.arcs("oprd", "ccomp"):
        if r.labels[token] == "oprd" or (token > verb and r.tags[token].startswith("JJ")):
            yield needs(verb, token)


@register_rule("grammar", "She decided [to leave].", fallback=True)
def open_complement(r: Reading) -> Iterator[Clause]:
    for token, _ in r.arcs("xcomp"):
        yield from needed_by_head(r, token)


@register_rule("grammar", "He put the box on [the table].", fallback=True)
def object_of_preposition(r: Reading) -> Iterator[Clause]:
    for token, _ in r.arcs("pobj", "pcomp"):
        yield from needed_by_head(r, token)


@register_rule("grammar", "The authority announced [that it] will add three routes.")
def subject_of_a_report(r: Reading) -> Iterator[Clause]:
    """While the verb of saying stays, its clause cannot borrow that verb's subject."""
    for clause, verb in r.arcs("ccomp"):
        if verb < clause and r.words[verb] in lexicon.ATTRIBUTION:
            for own in r.children(clause, *SUBJECTS):
                yield (-verb, -clause, *r.subtree(own))


@register_rule("grammar", "The [farmer] sold his cows.")
def stranded_article(r: Reading) -> Iterator[Clause]:
    """Going by tags, so that it holds whichever noun the article ends up with."""
    for (article,) in r.find(lexicon.ARTICLE):
        end = next((t for t in range(article + 2, r.end) if r.tags[t] in FINITE), r.end)
        later = range(article + 1, end)
        nominals = [t for t in later if r.tags[t].startswith(("NN", "JJ", "CD", "VBG", "$"))]
        if nominals and r.heads[article] in nominals:
            yield needs(article, *nominals)


@register_rule("grammar", "Thieves broke into [the museum] through a skylight.")
def stranded_preposition(r: Reading) -> Iterator[Clause]:
    """It keeps some word of its object, or of a phrase that hangs from that."""
    for token, preposition in r.arcs("pobj"):
        if token > preposition and token not in r.parse.rival_heads:
            yield needs(
                preposition,
                *(t for t in r.subtree(token) if r.tags[t] not in ("IN", "DT") or t == token),
            )


@register_rule("grammar", "The manager [was] attacked.", fallback=True)
def auxiliary(r: Reading) -> Iterator[Clause]:
    for token, verb in r.arcs(*AUXILIARIES):
        is_plain_perfect = (  # has arrested, or just arrested
            r.labels[token] == "aux"
            and r.words[token] in ("has", "have", "had")
            and r.children(verb, *AUXILIARIES, "neg") == [token]
            and r.children(verb, "nsubj")
            and r.words[verb].endswith("ed")
            and not r.children(verb, "conj")
            and not r.is_question
        )
        if not is_plain_perfect:
            yield from needed_by_head(r, token)


@register_rule("truth", "She has [never] lied.")
def negator(r: Reading) -> Iterator[Clause]:
    for token, _ in r.arcs("neg"):
        yield from needed_by_head(r, token)


@register_rule("truth", "The police gave [up] the search.")
def particle(r: Reading) -> Iterator[Clause]:
    for token, _ in r.arcs("prt", "case"):
        yield from needed_by_head(r, token)


@register_rule("grammar", "The minister said [that the talks had ended].", fallback=True)
def complement_clause(r: Reading) -> Iterator[Clause]:
    for token, verb in r.arcs("ccomp"):
        speaks = r.words[verb] in lexicon.ATTRIBUTION or r.words[verb] in lexicon.NON_ASSERTING
        follows = token > verb and Kind.PAUSE not in r.kinds[verb:token]
        if (speaks or follows) and not promotion.is_run_on(r, token):
            yield from needed_by_head(r, token)


@register_rule("grammar", "We waited [until] the rain stopped.", fallback=True)
def subordinator(r: Reading) -> Iterator[Clause]:
    for token, clause in r.arcs("mark"):
        is_optional = r.words[token] == "that" and r.labels[clause] == "ccomp"
        if not is_optional and not promotion.stands_alone(r, clause):
            yield from needed_by_head(r, token)


@register_rule("grammar", "[We waited] until the rain stopped.", fallback=True)
def main_clause(r: Reading) -> Iterator[Clause]:
    for token, clause in r.arcs("mark"):
        yield needs(token, r.heads[clause])


@register_rule("grammar", "I know [where] she lives.", fallback=True)
def wh_word(r: Reading) -> Iterator[Clause]:
    """who, where, of which, in whose house."""
    for token in r.tokens:
        if r.tags[token].startswith("W") and not _is_optional_object(r, token):
            chain = r.up_to_clause(token)[: 1 if r.is_verb(r.heads[token]) else None]
            yield from (needs(ancestor, token) for ancestor in chain)


def _is_optional_object(r: Reading, token: int) -> bool:
    return r.labels[token] == "dobj" and r.words[r.heads[token]] in lexicon.NEEDS_NO_OBJECT

"""Whether a phrase can be lifted whole and set into a place, and with which marks."""

from ownwords.english import lexicon
from ownwords.english.joins import clauses
from ownwords.english.joins.wording import Wording
from ownwords.english.reading import Reading
from ownwords.text.tokens import Kind


def extent(r: Reading, head: int) -> range:
    """From a phrase's first word to its last, and on to any mark that pairs with one inside."""
    words = r.subtree(head)
    first, last = min(words, default=head), max(words, default=head)
    for opener, closer in r.sentence.pairs:
        if first <= opener <= last < closer and r.sentence.is_mark[last + 1 : closer].all():
            last = closer
        elif opener < first <= closer <= last and r.sentence.is_mark[opener:first].all():
            first = opener
    return range(first, last + 1)


def is_set_off(r: Reading, phrase: range) -> bool:
    return r.kinds[phrase.start - 1] == Kind.PAUSE


def fitted(
    w: Wording, phrase: range, place: range, before: str = "", after: str = ""
) -> tuple[int, ...] | None:
    """The phrase's tokens, with any comma or `and` that it needs, if the donor can spare one."""
    host, donor, taken = w.host, w.donor, w.pair.taken
    if not (_is_whole(donor, phrase) and _is_open(host, place)) or any(t in taken for t in phrase):
        return None
    if phrase.start == 1 < place.start and _has_a_doubtful_capital(donor):
        return None
    spare = [t for t in range(1, donor.end) if t not in phrase and t not in taken]
    wanted = [(before, phrase.start - 1)] if before and place.start > 1 else []
    if after and host.kinds[place.stop] in (Kind.WORD, Kind.OPEN):
        wanted.append((after, phrase.stop))
    tokens = list(phrase)
    for word, where in wanted:
        found = [t for t in spare if donor.sentence.words[t] == word and t not in tokens]
        if not found:
            return None
        nearest = min(found, key=lambda t: abs(t - where))
        tokens.insert(0 if where < phrase.start else len(tokens), nearest)
    return tuple(tokens)


def _has_a_doubtful_capital(r: Reading) -> bool:
    """`Virologist Ann Lee`: the first word is tagged as a name, but is part of none."""
    is_a_title = r.words[1].rstrip(".") in lexicon.TITLE
    return r.tags[1] == "NNP" and not r.name_type(1) and not is_a_title


def _is_whole(donor: Reading, phrase: range) -> bool:
    """With its marks paired, and in the writer's own voice."""
    return (
        all((a in phrase) == (b in phrase) for a, b in donor.sentence.pairs)
        and not any(t in phrase for t in donor.sentence.unpaired)
        and not clauses.is_quoted(donor, phrase.start - 1, phrase.stop)
        and Kind.STOP not in donor.kinds[phrase.start : phrase.stop]
        and Kind.CLITIC not in (donor.kinds[phrase.start], donor.kinds[phrase.stop])
        and not any(t in phrase for t in donor.spelled("according"))
    )


def _is_open(host: Reading, place: range) -> bool:
    """Nothing is put into a quotation, or between the parts of a word or a name."""
    parts_a_name = host.parse.names[place.stop].startswith("I-") and host.tags[place.stop] == "NNP"
    return (
        all((a in place) == (b in place) for a, b in host.sentence.pairs)
        and not clauses.is_quoted(host, place.start - 1, place.stop)
        and host.kinds[place.stop] != Kind.CLITIC
        and Kind.STOP not in host.kinds[: place.stop]
        and not (parts_a_name and host.tags[place.start - 1] == "NNP")
    )

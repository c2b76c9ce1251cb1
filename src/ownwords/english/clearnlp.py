"""From Universal Dependencies to the ClearNLP trees of spaCy's English.

UD hangs function words on content words; ClearNLP makes heads of prepositions and copulas, chains
its conjuncts and ends a name with its head. Where UD does not say enough, a word gets no label.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ownwords.formats.conllu import Parsed
from ownwords.text.parse import UNATTACHED, UNLABELLED, Parse

_SAME = "acl advcl advmod amod appos aux case cc ccomp compound conj csubj det expl mark nsubj"
_LABELS = {
    **{relation: relation for relation in [*_SAME.split(), "nummod", "punct", "xcomp"]},
    **{"root": "ROOT", "obj": "dobj", "iobj": "dative", "acl:relcl": "relcl"},
    **{"nsubj:pass": "nsubjpass", "csubj:pass": "csubjpass", "aux:pass": "auxpass"},
    **{"nsubj:outer": "nsubj", "csubj:outer": "csubj", "advcl:relcl": "advcl"},
    **{"nmod:poss": "poss", "nmod:desc": "compound", "compound:prt": "prt"},
    **{"det:predet": "predet", "cc:preconj": "preconj", "discourse": "intj"},
    **dict.fromkeys(["obl:unmarked", "obl:tmod", "obl:npmod", "vocative"], "npadvmod"),
}
_TAGS = {"-LSB-": "-LRB-", "-RSB-": "-RRB-", "GW": "XX"}
_OF_THE_CLAUSE = (
    *("nsubj", "csubj", "expl", "aux", "mark", "advcl"),
    *("parataxis", "discourse", "vocative", "dislocated"),
)
# Verbs whose object is the subject of what follows, and verbs that keep it as their own.
_SMALL_CLAUSE = "allow cause enable expect find have hear help let like make need see want watch"
_OBJECT_CONTROL = "advise ask convince encourage force invite persuade teach tell urge"
_OBJECT_PREDICATE = "call declare keep leave name"
_GIVING = "bring give hand lend offer pay send show"
_CONJUNCTIONS = "although as because if once that though unless until when whether while whilst"
_PREPOSITIONS = "about at by from in into of on over regarding to upon with without"
_PARTICLES = "along around away back down in off on out over up"
_DEGREES = "as extremely fairly highly how less more most pretty quite so too very"
_MONTHS = "january february march april may june july august september october november december"


@dataclass(eq=False)
class _Word:
    place: int
    form: str = ""
    lemma: str = ""
    kind: str = ""  # the universal tag
    tag: str = ""
    relation: str = ""  # UD's, which a word hands over with its place in the tree
    label: str = UNATTACHED
    head: "_Word" = field(init=False, repr=False)
    children: "list[_Word]" = field(default_factory=list, repr=False)

    def having(self, *relations: str) -> "list[_Word]":
        """The children with one of these relations or its subtypes, from left to right."""
        found = (c for c in self.children if {c.relation, c.family} & {*relations})
        return sorted(found, key=lambda child: child.place)

    @property
    def family(self) -> str:
        return self.relation.partition(":")[0]

    @property
    def is_clause(self) -> bool:
        return self.kind in ("VERB", "AUX") or bool(self.having("cop", "nsubj"))

    def lineage(self) -> "Iterator[_Word]":
        word = self
        while word.place:
            yield word
            word = word.head

    def attach(self, head: "_Word", label: str | None = None) -> None:
        self.head.children.remove(self)
        self.head = head
        head.children.append(self)
        self.label = self.label if label is None else label

    def yield_to(self, child: "_Word", label: str, *, everything: bool = False) -> None:
        """Swap places with a child, which takes the other children too if `everything`."""
        child.attach(self.head, self.label)
        child.relation, self.relation = self.relation, "demoted"
        for other in list(self.children) if everything else []:
            other.attach(child)
        self.attach(child, label)


def convert(parsed: Parsed) -> Parse:
    """A tree over the same words, in which some are `UNLABELLED` or `UNATTACHED`."""
    words = _words(parsed)
    rules = (
        *(_relabel, _name, _number, _fixed_phrase, _complement, _copula),
        *(_preposition, _free_relative, _run_on, _coordination),
    )
    for rule in rules:
        for word in words:
            rule(word)
    _punctuate(words)
    return Parse(
        tags=["", *(word.tag for word in words), ""],
        heads=[0, *(word.head.place for word in words), 0],
        labels=["", *(word.label for word in words), ""],
        names=[""] * (len(words) + 2),
    )


def _words(parsed: Parsed) -> list[_Word]:
    words = [_Word(0)]
    for place, token in enumerate(parsed.words, 1):
        form, tag = token["form"].lower(), parsed.parse.tags[place]
        lemma = form if token["lemma"] == "_" else token["lemma"].lower()
        relation = token["deprel"]
        if tag == "," and form.strip("-–—;:.…") == "":
            tag = ":"
        tag, label = _TAGS.get(tag, tag), _LABELS.get(relation, UNATTACHED)
        words.append(_Word(place, form, lemma, token.get("upos") or "", tag, relation, label))
    for word in words[1:]:
        word.head = words[parsed.parse.heads[word.place]]
        word.head.children.append(word)
    return words[1:]


def _among(word: _Word, lemmas: str) -> bool:
    return word.lemma in lemmas.split()


def _relabel(word: _Word) -> None:
    head, relation = word.head, word.relation
    is_negation = _among(word, "not never n't") or (word.form, head.form) == ("no", "longer")
    if relation == "advmod" and is_negation:
        word.label = "neg"
    elif relation == "advmod" and _among(word, _PARTICLES) and head.kind == "VERB":
        word.label = UNLABELLED
    elif word.form == "so" and head.relation in ("parataxis", "conj") and head.is_clause:
        word.label = UNATTACHED  # perhaps a cc of the clause before
    elif relation == "discourse" and _among(word, "so now"):
        word.label = "advmod"
    elif relation == "mark" and word.tag == "TO":
        word.label = "aux"
    elif relation == "mark" and word.tag == "WRB":
        word.label = "advmod"
    elif relation == "iobj" and not head.having("obj"):
        word.label = "dobj"
    elif relation == "obl" and word.kind == "ADP":  # stranded
        word.label = "prep"
    elif relation == "discourse" and word.kind != "INTJ":
        word.label = UNATTACHED
    elif relation == "acl" and any(mark.tag == "TO" for mark in word.having("mark")):
        word.label = UNLABELLED  # a plan to leave, but a book to read
    elif relation == "amod" and word.tag == "VBG":
        word.label = UNLABELLED
    elif relation == "compound" and word.kind == "NUM":
        word.label = "compound" if head.kind == "NUM" else "nummod"
    elif relation == "compound":
        if word.having("conj") or {word.kind, head.kind} - {"NOUN", "PROPN"}:
            word.label = UNLABELLED
    elif relation == "amod" and word.tag.startswith("NNP"):
        word.label = "compound"
    elif relation == "expl" and word.tag == "EX":
        for subject in head.having("nsubj"):
            subject.label = "attr" if head.lemma == "be" else UNLABELLED
    elif relation == "expl":
        word.label = "nsubj" if word.place < head.place else UNATTACHED
        if word.label == "nsubj" and head.having("aux:pass"):
            word.label = "nsubjpass"
        for clause in head.having("csubj"):
            clause.label = "ccomp" if clause.having("nsubj", "expl") else "xcomp"


def _name(word: _Word) -> None:
    parts = [part for part in word.having("flat") if part.place > word.place]
    if not parts or any(part.kind != "PROPN" for part in [word, *parts]):
        return
    word.yield_to(parts[-1], "compound", everything=True)
    for part, following in pairwise([word, *parts]):
        part.attach(following, "compound")
        part.relation = "compound"


def _number(word: _Word) -> None:
    """A month heads its day, "pm" its hour, and an amount its currency sign."""
    if word.kind == "NUM":
        beside = (child for child in word.children if abs(child.place - word.place) == 1)
        if units := [child for child in beside if _among(child, f"{_MONTHS} am pm a.m. p.m.")]:
            word.yield_to(units[0], "nummod", everything=True)
        for child in word.having("advmod"):
            child.label = UNLABELLED
    elif word.tag == "$" and (amounts := word.having("nummod")):
        label = "quantmod" if amounts[0].having("compound") else "nmod"
        word.yield_to(amounts[0], label, everything=True)
    elif word.kind == "PROPN":
        for child in word.having("nmod", "flat"):
            if child.kind == "NUM" and not child.having("case"):
                is_part = _among(word, _MONTHS) or child.place == word.place + 1
                child.label = "nummod" if is_part else child.label


def _fixed_phrase(word: _Word) -> None:
    rest = word.having("fixed")
    if not rest:
        return
    phrase = " ".join(part.form for part in [word, *rest])
    if phrase in ("such as", "instead of", "rather than", "as well as", "as well", "at least"):
        word.yield_to(rest[-1], "amod" if word.form == "such" else "advmod", everything=True)
        for part in rest[:-1]:
            part.label = "advmod"
        if phrase == "rather than" and rest[-1].relation != "cc":
            rest[-1].head.label = rest[-1].label = UNATTACHED
            rest[-1].relation = "dep"
    elif phrase in ("because of", "due to"):
        rest[0].label = "pcomp"
    elif phrase in ("according to", "out of", "prior to", "up to") and word.relation == "case":
        rest[0].label, rest[0].relation = "prep", "inner"
    elif phrase == "of course":
        rest[0].label, word.label = UNATTACHED, UNATTACHED
    else:
        word.label = UNATTACHED
        if word.relation in ("case", "mark"):
            word.head.label, word.relation = UNATTACHED, "dep"


def _complement(word: _Word) -> None:
    if word.relation != "xcomp":
        return
    verb = word.head
    is_passive_naming = verb.tag == "VBN" and _among(verb, f"{_OBJECT_PREDICATE} consider")
    objects = [o for o in verb.having("obj", "iobj") if verb.place < o.place < word.place]
    if objects and _among(verb, _SMALL_CLAUSE):
        word.label = "ccomp"
        objects[0].attach(word, "nsubjpass" if word.having("aux:pass") else "nsubj")
    elif objects and _among(verb, _OBJECT_PREDICATE):
        word.label = UNLABELLED if word.is_clause else "oprd"
    elif objects and not _among(verb, _OBJECT_CONTROL):
        word.label, objects[0].label = UNLABELLED, UNATTACHED
    elif word.is_clause:
        return
    elif is_passive_naming or (_among(verb, "seem appear") and word.kind == "ADJ"):
        word.label = "oprd"
    elif _among(verb, "become feel get look remain smell sound stay taste"):
        word.label = "acomp" if word.kind == "ADJ" else "attr"
    else:
        word.label = UNLABELLED


def _copula(word: _Word) -> None:
    for copula in word.having("cop"):
        is_outer = bool(word.having("nsubj:outer", "csubj:outer"))
        moving = [c for c in word.children if c is not copula and _leaves(c, copula, is_outer)]
        for child in moving:
            child.attach(copula)
        word.yield_to(copula, _predicate_label(word, is_outer))
        if word.kind == "ADJ" and not is_outer:
            for child in [*word.having("advmod", "obl"), *copula.having("advcl")]:
                if _either_governs(child, word):
                    child.label, child.relation = UNATTACHED, f"{child.family}:unsure"


def _either_governs(child: _Word, adjective: _Word) -> bool:
    """Could it belong to the copula or to the adjective? As in "is very useful in winter"."""
    if child.family == "advmod":
        return child.place != adjective.place - 1 or not _among(child, _DEGREES)
    if child.family == "obl":
        following = (case for case in child.having("case") if case.place == adjective.place + 1)
        return not any(_among(case, "about of than to with") for case in following)
    return child.place > adjective.place and not child.having("nsubj")


def _leaves(child: _Word, copula: _Word, is_outer: bool) -> bool:
    """Does a predicate's child belong to the copula's clause, and not to the predicate's phrase?"""
    predicate = child.head
    if child.place < copula.place < predicate.place:
        return child.family != "case"
    if is_outer:
        return child.relation.endswith(":outer")
    if child.family == "conj":
        return child.is_clause
    if child.family == "advmod":
        if child.label == "neg" or _among(child, "also always now often still usually"):
            return True
        return predicate.kind not in ("ADJ", "ADV") and child.form != "how"
    if child.family == "obl":
        return predicate.kind != "ADJ" or predicate.place < copula.place
    return child.family in (*_OF_THE_CLAUSE, "cc")


def _predicate_label(word: _Word, is_outer: bool) -> str:
    if is_outer:
        return "ccomp" if word.having("nsubj", "expl") else "xcomp"
    if word.kind in ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET"):
        return "attr"
    return {"ADJ": "acomp", "ADV": "advmod"}.get(word.kind, UNLABELLED)


def _preposition(word: _Word) -> None:
    prepositions = [case for case in word.having("case") if case.tag != "POS"]
    label = "pcomp" if word.kind in ("ADV", "ADP") else "pobj"
    if not prepositions:
        prepositions, label = [m for m in word.having("mark") if _governs(m, word)], "pcomp"
    if not prepositions:
        return
    first, role = prepositions[0], _phrase_label(word, prepositions[0])
    for child in list(word.children):
        is_before = child.place < first.place < word.place
        if is_before or (child.family == "conj" and _has_own_preposition(child)):
            child.attach(first)
    word.label = role
    word.yield_to(first, label)
    last = first
    for inner in [*first.having("inner"), *prepositions[1:]]:
        inner.attach(last, "prep")
        inner.relation, last = "demoted", inner
    word.attach(last)
    if word.kind == "ADJ":  # "in general" has an amod, and "as good" an oprd
        word.label = UNLABELLED


def _governs(mark: _Word, clause: _Word) -> bool:
    """Is it a preposition, as in "after leaving" and "about how it works"?"""
    if mark.tag != "IN" or _among(mark, _CONJUNCTIONS) or mark.having("fixed"):
        return False
    is_gerund = any(verb.tag == "VBG" for verb in [clause, *clause.having("aux")])
    return _among(mark, _PREPOSITIONS) or (is_gerund and not clause.having("nsubj"))


def _has_own_preposition(word: _Word) -> bool:
    markers = word.having("case", "mark")
    return word.kind == "ADP" or any(marker.tag == "IN" for marker in markers)


def _phrase_label(word: _Word, preposition: _Word) -> str:
    if word.relation.endswith(":unsure") or word.family in ("parataxis", "orphan", "list", "dep"):
        return UNATTACHED
    if word.relation in ("root", "conj"):
        return word.label
    if word.relation == "obl:agent":
        return "agent"
    if preposition.form == "to" and any(c.form == "from" for c in word.head.children):
        return UNATTACHED  # the end of a range hangs on its "from"
    if preposition.form in ("to", "for") and _among(word.head, _GIVING):
        return UNLABELLED  # perhaps a dative
    return "prep" if preposition.kind in ("ADP", "SCONJ", "VERB", "ADJ") else UNATTACHED


def _free_relative(word: _Word) -> None:
    """In "what she said", the verb is the head, and UD does not give the pronoun's role."""
    clauses = word.having("acl:relcl", "advcl:relcl")
    if clauses and word.tag in ("WP", "WRB", "WDT"):
        word.label = {"pobj": "pcomp", "dobj": "ccomp", "nsubj": "csubj"}.get(
            word.label, UNATTACHED
        )
        word.yield_to(clauses[0], "advmod" if word.tag == "WRB" else UNATTACHED, everything=True)


def _run_on(word: _Word) -> None:
    """Of two clauses side by side, ClearNLP mostly takes the second as the head, but not always."""
    if word.relation != "parataxis" or word.place < word.head.place:
        return
    if word.is_clause and not any(mark.tag == "-LRB-" for mark in word.having("punct")):
        word.head.label = UNATTACHED


def _coordination(word: _Word) -> None:
    if word.relation == "conj":
        return
    pending = [word]
    while pending:
        first = pending.pop()
        conjuncts = first.having("conj")
        pending += conjuncts
        for left, right in pairwise([first, *conjuncts]):
            right.attach(left)
            right.relation = "chained"
            for conjunction in right.having("cc"):
                if conjunction.place < right.place:
                    conjunction.attach(left)
                    conjunction.relation = "chained"


def _is_main(clause: _Word) -> bool:
    return all(word.label in ("conj", "ROOT") for word in clause.lineage())


def _punctuate(words: list[_Word]) -> None:
    """A mark hangs on the lowest word that covers both its neighbours; a stop, on its clause."""
    solid = [word for word in words if word.relation != "punct"]
    if not solid:
        return
    root = list(solid[0].lineage())[-1]
    for mark in words:
        if mark.relation != "punct" or mark.children:
            continue
        left = next((w for w in reversed(solid) if w.place < mark.place), None)
        right = next((w for w in solid if w.place > mark.place), None)
        head, between = root, [root]
        if left and not right:
            clauses = (w for w in left.lineage() if w.label == "conj" and w.having("nsubj"))
            head = next((w for w in clauses if _is_main(w)), root)
        if left and right:
            above_left, above_right = list(left.lineage()), list(right.lineage())
            head = next(word for word in above_left if word in above_right)
            between = [*above_left[: above_left.index(head)][-1:]]
            between += above_right[: above_right.index(head)][-1:]
            if mark.form == "," and between[0].family == "nsubj" and between[0].place < mark.place:
                head = between[0]  # it closes an aside in the subject
        if mark.tag in ("-LRB-", "-RRB-"):
            mark.label = UNATTACHED
        elif mark.tag in ("``", "''") or any(word.label == UNATTACHED for word in between):
            mark.attach(head, UNATTACHED)
        else:
            mark.attach(head)

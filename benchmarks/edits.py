"""Seeded edits of real paragraphs, with the truth about which words each one changed."""

import re
from dataclasses import dataclass, replace

from ownwords.text.sentences import split_sentences

HEADINGS = ["Summary", "Background", "Notes", "Payment terms", "What we found", "2. Scope"]
LAYOUTS = [("", "\n"), ("", "\n\n"), ("## ", "\n\n")]
SWAPS = {"must": "may", "can": "cannot", "will": "might", "is": "isn't", "a": "the", "the": "this"}


@dataclass(eq=False)
class Word:
    """The same object in both texts is an unchanged word, unless it moved."""

    text: str
    before: str = ""  # marks
    after: str = ""
    space: str = " "
    is_moved: bool = False


def words_of(text):
    found = re.finditer(r"([^\w\s]*)(\S*\w|)([^\w\s]*)(?:\s+|$)", text)
    return [Word(m[2], m[1], m[3]) for m in found if m[0].strip()]


def sentences_of(text):
    spans = [(each.spans[1][0], each.spans[-2][1]) for each in split_sentences(text)]
    return [words_of(text[start:end]) for start, end in spans]


def copied(words):
    return [replace(word, is_moved=False) for word in words]


def spelled(words):
    return [word.text.casefold() for word in words]


class Draft:
    """Each edit takes sentences that no other has touched, and declines where a reader could not
    tell which of two like words it changed."""

    def __init__(self, sentences, others, random):
        self.source, self.target = list(sentences), [list(each) for each in sentences]
        self.others, self.random = others, random  # sentences of other paragraphs
        self.fresh = [each for each in self.target if len(each) >= 6]
        self.marks = {}  # the target's punctuation after a word, where it differs
        self.is_reordered = False

    def texts(self):
        """Each with its words as (start, end, is_changed)."""
        sides = [[word for each in side for word in each] for side in (self.source, self.target)]
        kept = set(sides[0]) & set(sides[1])
        for words, marks in zip(sides, ({}, self.marks), strict=True):
            parts, truth, at = [], [], 0
            for word in words:
                start, after = at + len(word.before), marks.get(word, word.after)
                end = start + len(word.text)
                if word.text:
                    truth.append((start, end, word.is_moved or word not in kept))
                if word in self.marks and after:
                    truth.append((end, end + len(after), True))
                parts.append(word.before + word.text + after + word.space)
                at += len(parts[-1])
            yield "".join(parts).rstrip(), truth

    def _sentence(self):
        return self.fresh.pop(self.random.randrange(len(self.fresh)))

    def _place(self, sentence):
        return next(k for k, each in enumerate(self.target) if each is sentence)

    def _phrase(self, most):
        words = [w.text for w in self.random.choice(self.others) if w.text.isalpha()][1:]
        size = self.random.randint(1, most)
        start = self.random.randrange(max(len(words) - size, 0) + 1)
        return [Word(text) for text in words[start : start + size]]

    def _splice(self, size, new):
        sentence = self._sentence()
        at = self.random.randrange(1, max(len(sentence) - size, 2))
        old, around = sentence[at : at + size], sentence[at - 1 : at + size + 1]
        near = set(spelled([around[0], around[-1]]))
        if near & set(spelled(old + new)) or set(spelled(old)) & set(spelled(new)):
            return False
        sentence[at : at + size] = new
        return bool(old or new)

    def _respell(self, spell):
        sentence = self._sentence()
        places = [k for k, word in enumerate(sentence) if spell(word.text) != word.text]
        if places:
            at = self.random.choice(places)
            sentence[at] = replace(sentence[at], text=spell(sentence[at].text))
        return bool(places)

    def insertion(self):
        return self._splice(0, self._phrase(5))

    def deletion(self):
        return self._splice(self.random.randint(1, 4), [])

    def substitution(self):
        return self._splice(self.random.randint(1, 2), self._phrase(2))

    def small_word(self):
        return self._respell(lambda text: SWAPS.get(text, text))

    def number(self):
        return self._respell(
            lambda text: re.sub(r"\d", lambda d: str(9 - int(d[0])), text, count=1)
        )

    def case(self):
        return self._respell(lambda text: text[:1].swapcase() + text[1:])

    def punctuation(self):
        word = self.random.choice(self._sentence()[:-1])
        if word.text.isalpha() and word.after in ("", ","):
            self.marks[word] = self.random.choice(["", ";"] if word.after else [",", ":"])
        return word in self.marks

    def joined_sentences(self):
        at = self._place(self._sentence())
        first, second = self.target[at], (self.target[at + 1 :] or [None])[0]
        if not any(second is each for each in self.fresh) or first[-1].after != ".":
            return False
        self.fresh = [each for each in self.fresh if each is not second]
        self.marks[first[-1]] = ","
        if second[0].text.lower() != second[0].text:
            second[0] = replace(second[0], text=second[0].text.lower())
        second.insert(0, Word("whereas"))
        return True

    def dropped_sentence(self):
        del self.target[self._place(self._sentence())]
        return True

    def added_sentence(self):
        new = copied(self.random.choice(self.others))
        self.target.insert(self.random.randint(0, len(self.target)), new)
        return True

    def moved_phrase(self):
        sentence, size = self._sentence(), self.random.randint(2, 3)
        if len(sentence) < 2 * size + 8:
            return False
        phrase, passed = sentence[1 : 1 + size], sentence[1 + size : -2]
        if set(spelled(phrase)) & set(spelled([sentence[0], *passed, sentence[-2]])):
            return False
        sentence[1:-2] = [*passed, *phrase]
        for word in phrase:
            word.is_moved = True
        return True

    def moved_sentences(self):
        """Past many more words than it has, so that it is what moved. It may be edited later."""
        size = self.random.choice([1, 1, 2])
        start = self.random.randrange(len(self.target))
        block, rest = self.target[start : start + size], self.target[:start]
        rest += self.target[start + size :]
        to = self.random.randint(0, len(rest))
        passed = rest[min(start, to) : max(start, to)]
        if self.is_reordered or sum(map(len, passed)) < 2 * sum(map(len, block)) + 8:
            return False
        self.target, self.is_reordered = [*rest[:to], *block, *rest[to:]], True
        self.fresh = [each for each in self.fresh if not any(each is other for other in passed)]
        for word in (word for each in block for word in each):
            word.is_moved = True
        return True

    def repeated_sentence(self):
        """Both texts end with the first sentence again, for a later edit to change or drop."""
        if self.is_reordered or len(self.target) < 3:
            return False
        again = copied(self.source[0])
        self.source.append(again)
        self.target.append(list(again))
        self.fresh = [each for each in (self.target[0], self.target[-1]) if len(each) >= 6]
        self.is_reordered = True
        edit = self.random.choice([self.substitution, self.dropped_sentence])
        return bool(self.fresh) and edit()

    def heading(self):
        """Both texts get one, and one word changes beneath it."""
        words, (mark, space) = words_of(self.random.choice(HEADINGS)), self.random.choice(LAYOUTS)
        words[0].before, words[-1].space = mark, space
        self.source.insert(0, words)
        self.target.insert(0, list(words))
        return self.substitution()


WORD_EDITS = [
    "insertion",
    "deletion",
    "substitution",
    "small_word",
    "number",
    "case",
    "punctuation",
]
KINDS = [
    *WORD_EDITS,
    *("joined_sentences", "dropped_sentence", "added_sentence", "moved_phrase"),
    *("moved_sentences", "repeated_sentence", "heading"),
]


def edited(paragraphs, kind, random):
    """A draft with an edit of this kind, and up to two more within other sentences."""
    while True:
        text, other = random.sample(paragraphs, 2)
        draft = Draft(sentences_of(text), sentences_of(other), random)
        if len(draft.fresh) >= 2 and getattr(draft, kind)():
            for extra in random.sample(WORD_EDITS, random.randint(0, 2)):
                if draft.fresh:
                    getattr(draft, extra)()
            return draft

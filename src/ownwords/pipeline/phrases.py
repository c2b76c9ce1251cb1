"""Where the phrases to keep and to drop stand."""

from collections.abc import Sequence

from ownwords.constraints.phrases import drop_clauses, keep_clauses, occurrences
from ownwords.decode.problem import Clause
from ownwords.pipeline.options import ShorteningOptions
from ownwords.text.tokens import Sentence


class Phrases:
    def __init__(self, sentences: Sequence[Sentence], options: ShorteningOptions) -> None:
        self.clauses: list[list[Clause]] = [[] for _ in sentences]
        self.required: set[int] = set()
        self.kept: list[str] = []
        self.dropped: list[str] = []
        # A phrase to keep is in several sentences, and the first holds it.
        self.had_a_choice = False
        for phrase in options["keep"]:
            found = [
                (k, places) for k, s in enumerate(sentences) if (places := occurrences(s, phrase))
            ]
            if found:
                self.clauses[found[0][0]] += keep_clauses(found[0][1])
                self.required.add(found[0][0])
                self.kept.append(phrase)
                self.had_a_choice |= len(found) > 1
        for phrase in options["drop"]:
            everywhere = [occurrences(sentence, phrase) for sentence in sentences]
            for clauses, places in zip(self.clauses, everywhere, strict=True):
                clauses += drop_clauses(places)
            self.dropped += [phrase] if any(everywhere) else []

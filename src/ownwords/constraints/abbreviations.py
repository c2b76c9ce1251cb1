"""An abbreviation that a text goes on to use keeps its definition."""

from collections import Counter
from collections.abc import Sequence

from ownwords.decode.problem import Clause
from ownwords.text.tokens import Sentence


def definition_clauses(sentences: Sequence[Sentence]) -> list[list[Clause]]:
    """For each sentence: where a term stays, so does the `(ABC)` after it."""
    uses = Counter(word.removesuffix("s") for sentence in sentences for word in sentence.words)
    return [
        [
            (1 - opener, opener + 1)
            for opener, closer in sentence.pairs
            if closer == opener + 2 > 3
            and sentence.words[opener] == "("
            and sum(map(str.isupper, word := sentence.words[opener + 1])) > 1
            and uses[word.removesuffix("s")] > 1
        ]
        for sentence in sentences
    ]

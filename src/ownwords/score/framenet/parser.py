"""The frame parser: a sentence's FrameNet frames, from the encoder's layers and its parse."""

import gzip
import json
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.score.analyser import Analysis
from ownwords.score.framenet import senses, spans
from ownwords.score.framenet.lexicon import Lexicon
from ownwords.score.framenet.senses import Choice
from ownwords.score.framenet.spans import Filled
from ownwords.score.manifest import SHIPPED, language_of, read_manifest, reading
from ownwords.score.runtime import open_session
from ownwords.text.graph import Concept, Graph, Role, spelling
from ownwords.text.spans import Span
from ownwords.text.tokens import Sentence

TASK = "framenet"
FILES = LEXICON, TABLES, SENSES, ROLES = (
    "lexicon.json.gz",
    "tables.npz",
    "senses.onnx",
    "roles.onnx",
)
_MOST_AT_ONCE = 20  # frames
# Log odds. A frame that is sought wins unless another is 100 times as likely, which on the dev
# documents finds the true frame of 99% of ambiguous targets instead of 85%.
_EXPECTED = 4.6

Evoked = tuple[int, tuple[int, ...]]  # a frame's number, and its target's tokens


class FrameParser:
    def __init__(self, folder: Path = SHIPPED / TASK) -> None:
        manifest = read_manifest(folder, TASK)
        self.language = language_of(folder, manifest)
        with reading(folder):
            self.least_target = float(manifest["least_target"])
            self.least_element = float(manifest["least_element"])
        self.lexicon = Lexicon(**json.loads(gzip.decompress((folder / LEXICON).read_bytes())))
        with np.load(folder / TABLES) as tables:
            self._counts: Floats = tables["counts"].astype(np.float32)
            self._senses, self._roles = (
                tables[name] * tables[f"{name}_scales"] for name in ("senses", "roles")
            )
        spellings = list(map(spelling, self.lexicon.frames))
        self._spellings = [spellings[frame] for frame in self.lexicon.sense_frames]
        self._sense_network = open_session(folder / SENSES)
        self._role_network = open_session(folder / ROLES)

    def graph(self, analysis: Analysis, sought: Collection[str] = ()) -> Graph:
        """The frames with the spellings `sought` get the benefit of the doubt, since someone
        expects them: among a word's senses, and as to whether it is a target at all."""
        lexicon, sentence = self.lexicon, analysis.sentence
        evoked = self.evoked(self.choices(analysis, sought))
        concepts = [
            Concept(lexicon.frames[k], _stretches(tokens, sentence)) for k, tokens in evoked
        ]
        roles = []
        for place, filled in enumerate(self.elements(analysis, evoked)):
            for role, first, last in filled:
                name, is_core = lexicon.roles[evoked[place][0]][role]
                span = sentence.spans[first][0], sentence.spans[last][1]
                roles.append(Role(place, name, span, is_core))
        return Graph(tuple(concepts), tuple(roles))

    def choices(self, analysis: Analysis, sought: Collection[str] = ()) -> list[Choice]:
        """For each word that FrameNet lists, its likeliest sense."""
        matches = self.lexicon.matches(analysis.sentence, analysis.parse)
        if not matches:
            return []
        found = senses.places(matches, self.lexicon, analysis.parse)
        inputs = {
            **_words(analysis),
            "tokens": senses.neighbours(analysis.parse),
            "firsts": found[1],
            "facts": senses.facts(found, self._counts[found[0], found[3]]),
            "vectors": self._senses[found[0]],
        }
        fits, evokes = self._sense_network.run(None, inputs)
        chances = 1 / (1 + np.exp(-evokes))
        if sought:
            is_sought = np.array([self._spellings[sense] in sought for sense, _ in matches])
            fits[is_sought] += _EXPECTED
            chances[is_sought] = 1
        return senses.choices(matches, fits, chances)

    def evoked(self, choices: Sequence[Choice]) -> list[Evoked]:
        frames = self.lexicon.sense_frames
        likely = [each for each in choices if each.chance > self.least_target]
        return [(frames[sense], tokens) for sense, tokens in senses.without_overlap(likely)]

    def elements(self, analysis: Analysis, evoked: Sequence[Evoked]) -> list[Filled]:
        if len(evoked) > _MOST_AT_ONCE:  # their rows times their roles is a square
            groups = (evoked[k : k + _MOST_AT_ONCE] for k in range(0, len(evoked), _MOST_AT_ONCE))
            return [filled for group in groups for filled in self.elements(analysis, group)]
        if not evoked:
            return []
        offer = spans.offer([tokens for _, tokens in evoked], analysis.sentence, analysis.parse)
        inputs = {**_words(analysis), "tokens": offer.tokens, "features": offer.features}
        [vectors] = self._role_network.run(None, inputs)
        firsts = self.lexicon.first_roles
        roles = [self._roles[firsts[frame] : firsts[frame + 1]] for frame, _ in evoked]
        scores = vectors @ np.concatenate(roles).T
        return spans.fill(offer, scores, list(map(len, roles)), self.least_element)


def _words(analysis: Analysis) -> dict[str, Floats | Ints]:
    return {
        "layers": analysis.layers[None],
        "shapes": analysis.shapes[None],
        "symbols": senses.symbols(analysis.parse)[None],
    }


def _stretches(tokens: Sequence[int], sentence: Sentence) -> tuple[Span, ...]:
    """One, unless other words stand between the target's."""
    if tokens[-1] - tokens[0] < len(tokens):
        return ((sentence.spans[tokens[0]][0], sentence.spans[tokens[-1]][1]),)
    return tuple(sentence.spans[token] for token in tokens)

"""What a cue can elide as a last resort, because the viewer supplies it.

The guards take these tokens as kept, so nothing that leans on them is freed.
"""

import re

from ownwords.english import lexicon
from ownwords.english.reading import Reading

# By an example: the words that go, and what must follow them for the rest not to read as an
# order or change its speaker.
OPENINGS = {
    "[I] guess not.": ("i", "guess|hope|wish|wonder|thought|have n't|had n't|did n't|ca n't"),
    "[I] think we lost.": ("i", "think (?:i|we|you|he|she|it|they|there)"),
    "[I] don't know.": ("i", "do n't (?:know|remember|recall|care|understand|think so)"),
    "[I'm] so sorry.": (
        "i 'm|i am",
        r"(?:not |so |just )?(?:sorry|glad|not sure|afraid|\w{2,}ing|\w{3,}ed)",
    ),
    "[I've] got to go.": ("i 've", "got|been|never"),
    "[That's] true.": (
        "that 's|that is|you 're(?= right)",
        r"(?:right|true|good|great|fine) [.!]\S*",
    ),
    "[It's] too late.": (
        "it 's|it is",
        "not|an?|all|just|quite|very|too|been|clear|good|nice|hard|time",
    ),
    "[That's] a shame.": ("that 's|that is", "not|an?|quite|very"),
    "[It] looks bad.": (
        "it",
        "(?:might|may|could|would) (?:seem|be)|seems|looks|sounds|depends|does n't",
    ),
    "[There's] no time.": (
        "there 's|there is|there are",
        "no|nothing|more|plenty|a lot|lots|still|also",
    ),
    "[Is there] anything left?": ("is there|are there", r"any\w* .*\?(?= $)"),
    "[I'll] see you soon.": ("(?:i|we) (?:'ll|will)", "see you|be (?:right )?back"),
    "[Do] you know him?": ("do|are", r"you .*\?(?= $)"),
    "[Have] you seen it?": ("have", r"you (?:got|been|seen|ever) .*\?(?= $)"),
}
_ANY_OPENING = "|".join(f"({goes}) (?=(?:{follows}) )" for goes, follows in OPENINGS.values())
_OPENING = re.compile(f"(?:(?:and|but|so|well) (?:, )?)?(?:{_ANY_OPENING})")


def elided_words(r: Reading) -> list[int]:
    """(Do) you know him? (I'm) sorry."""
    return _opening(r) or _greeted(r)


def _opening(r: Reading) -> list[int]:
    said = "".join(word.replace("’", "'") + " " for word in r.words[1 : r.end])
    if (match := _OPENING.match(said)) and match.lastindex:
        start, end = match.span(match.lastindex)
        return list(range(said.count(" ", 0, start) + 1, said.count(" ", 0, end) + 2))
    return []


def _greeted(r: Reading) -> list[int]:
    """Thanks (Mitchell)."""
    name = [token for token in r.tokens[1:] if r.name_type(token) == "PERSON"]
    said = " ".join(r.words[token] for token in r.tokens if token not in name)
    return name if said in lexicon.GREETING and "," not in r.words else []

"""What a cue can elide as a last resort, because the viewer supplies it.

The guards take these tokens as kept, so nothing that leans on them is freed.
"""

import re

from ownwords.english.reading import AUXILIARIES, SUBJECTS, Reading

# The group goes, and only before words that would not then read as an order or change speaker.
_OPENING = re.compile(
    r"(?:(?:and|but|so|well) (?:, )?)?(?:"
    r"(i) (?=(?:guess|hope|wish|wonder|thought|have n't|had n't|did n't|ca n't) "
    r"|think (?:i|we|you|he|she|it|they|there) "
    r"|do n't (?:know|remember|recall|care|understand|think so) )"
    r"|(i 'm|i am) (?=(?:not |so |just )?(?:sorry|glad|not sure|afraid|\w{2,}ing|\w{3,}ed) )"
    r"|(i 've) (?=got |been |never )"
    r"|(that 's|that is|you 're(?= right)) (?=(?:right|true|good|great|fine) [.!])"
    r"|(it 's|it is) (?=(?:not|an?|all|just|quite|very|too|been|clear|good|nice|hard|time) )"
    r"|(that 's|that is) (?=(?:not|an?|quite|very) )"
    r"|(it) (?=(?:might|may|could|would) (?:seem|be) |(?:seems|looks|sounds|depends|does n't) )"
    r"|(there 's|there is|there are) (?=(?:no|nothing|more|plenty|a lot|lots|still|also) )"
    r"|(is there|are there) (?=any\w* .*\? $)"
    r"|((?:i|we) (?:'ll|will)) (?=see you |be (?:right )?back )"
    r"|(do|are) (?=you .*\? $)"
    r"|(have) (?=you (?:got|been|seen|ever) .*\? $)"
    r")"
)
_GREETINGS = ("thanks", "thank you", "hello", "hi", "goodbye", "good morning", "good night")


def understood_words(r: Reading) -> list[int]:
    """(Do) you know him? (I'm) sorry. Prices (are) rising. The trouble is (that) we lost."""
    return sorted({*(_opening(r) or _auxiliary(r) or _greeted(r)), *_bare_thats(r)})


def _opening(r: Reading) -> list[int]:
    said = "".join(word.replace("’", "'") + " " for word in r.words[1 : r.end])
    if (match := _OPENING.match(said)) and match.lastindex:
        start, end = match.span(match.lastindex)
        return list(range(said.count(" ", 0, start) + 1, said.count(" ", 0, end) + 2))
    return []


def _auxiliary(r: Reading) -> list[int]:
    root = r.heads.index(0, 1)
    auxiliaries = r.children(root, *AUXILIARIES, "neg")
    is_plain = (
        r.tags[root] == "VBG"
        and not r.is_question
        and [r.words[auxiliary] for auxiliary in auxiliaries] in (["is"], ["are"])
        and any(r.is_noun(subject) for subject in r.children(root, *SUBJECTS))
    )
    return auxiliaries if is_plain else []


def _greeted(r: Reading) -> list[int]:
    """Thanks (Mitchell)."""
    name = [token for token in r.tokens[1:] if r.name_type(token) == "PERSON"]
    said = " ".join(r.words[token] for token in r.tokens if token not in name)
    return name if said in _GREETINGS and "," not in r.words else []


def _bare_thats(r: Reading) -> list[int]:
    return [
        token
        for token in r.tokens
        if (r.words[token], r.labels[token]) == ("that", "mark")
        and r.words[token - 1] in ("is", "was", "sense", "fact", "chance", "feeling")
    ]


def closing_marks(r: Reading, last_tokens: list[int]) -> list[int]:
    """The end of a cue is a pause already. A question or a cry needs its mark."""
    return [token for token in last_tokens if r.words[token] in (".", ",")]

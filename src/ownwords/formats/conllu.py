"""CoNLL-U: sentences that come with their own tokens and parse."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import TYPE_CHECKING

from ownwords.errors import BadInputError, OwnwordsError
from ownwords.formats.items import Item, undecoded
from ownwords.formats.lines import Lines
from ownwords.text.language import DEFAULT_LANGUAGE, Language
from ownwords.text.parse import Parse

if TYPE_CHECKING:
    from conllu import Token, TokenList

    from ownwords.text.tokens import Sentence

# Universal Dependencies' names for relations that the analyser has too.
_LABELS = {
    **{"root": "ROOT", "obj": "dobj", "iobj": "dative", "nsubj:pass": "nsubjpass"},
    **{"csubj:pass": "csubjpass", "aux:pass": "auxpass", "acl:relcl": "relcl"},
    **{"nmod:poss": "poss", "compound:prt": "prt", "det:predet": "predet", "flat": "compound"},
}


@dataclass(frozen=True)
class Parsed:
    sentence: "Sentence"
    parse: Parse  # a tag is empty where the file has no XPOS
    words: "list[Token]"
    comments: dict[str, str | None]


def read_conllu(name: str, lines: Lines) -> Iterator[Item]:
    for has_words, group in groupby(lines, lambda numbered: bool(numbered[1].strip())):
        numbered = list(group)
        place, block = f"{name}:{numbered[0][0]}", "\n".join(line for _, line in numbered)
        if not has_words:
            continue
        if all(line.lstrip().startswith("#") for _, line in numbered):
            yield Item(place, "conllu", copied=block + "\n")
            continue
        try:
            parsed = parse_sentence(block)
        except BadInputError as error:
            known = {"id": _comments(block).get("sent_id"), "conllu": block}
            yield Item(place, "conllu", known, undecoded(block) or error)
            continue
        row = {
            "text": parsed.sentence.text,
            "id": parsed.comments.get("sent_id"),
            "conllu": block,
            "references": [v for k, v in parsed.comments.items() if k.startswith("reference")],
        }
        yield Item(place, "conllu", row, undecoded(block))


def parse_sentence(
    block: str,
    text: str | None = None,
    pretokenized: bool = False,
    language: Language = DEFAULT_LANGUAGE,
) -> Parsed:
    """One sentence. Offsets are into `text`, or else its `# text`, or else its forms joined."""
    from ownwords.text.tokens import from_spans  # here, so that --help does not wait for NumPy

    tokens = _token_list(block)
    words = _surface_words(tokens)
    text = text or tokens.metadata.get("text") or _spelled(words)
    spans, position = [], 0
    for word in words:
        match = re.compile(rf"\s*({re.escape(word['form'])})").match(text, position)
        if not match:
            raise BadInputError(
                f'The word "{word["form"]:.40}" is not next in the sentence\'s text.'
            )
        spans.append(match.span(1))
        position = match.end()
    if text[position:].strip():
        raise BadInputError(f'The text goes on after the last word: "{text[position:]:.40}".')
    labels = [word.get("deprel") or "dep" for word in words]
    parse = Parse(
        tags=["", *(word.get("xpos") or "" for word in words), ""],
        heads=[0, *(word["head"] for word in words), 0],
        labels=["", *(_LABELS.get(label.lower(), label.lower()) for label in labels), ""],
        names=["O"] * (len(words) + 2),
    )
    below_root = [0]
    for token in below_root:
        below_root += parse.children[token]
    if len(parse.children[0]) != 1 or len(below_root) <= len(words):
        raise BadInputError("The heads must form one tree: a single word with head 0, no cycle.")
    return Parsed(
        from_spans(text, spans, pretokenized, 0, language), parse, words, dict(tokens.metadata)
    )


def write_sentence(block: str, text: str, tree: Sequence[tuple[int, int, int]]) -> str:
    """The words of `block` that `tree` keeps, as `text` spells them, under their new heads."""
    from conllu import Metadata, Token, TokenList

    parsed = parse_sentence(block)
    number = {span: token for token, span in enumerate(parsed.sentence.spans[1:-1], 1)}
    kept = [number[start, end] for start, end, _ in tree]
    words, position = [], 0
    for new, (token, (_, _, head)) in enumerate(zip(kept, tree, strict=True), 1):
        word = parsed.words[token - 1]
        # A whole word may have been respelled, as a to an.
        is_whole = word["form"].isalpha() and parsed.sentence.gap_before(token + 1)
        spelling = r"\w+" if is_whole else re.escape(word["form"])
        match = re.compile(spelling, re.IGNORECASE).search(text, position)
        form, position = (match[0], match.end()) if match else (word["form"], position)
        misc = {k: v for k, v in (word.get("misc") or {}).items() if not k.startswith("Space")}
        misc |= {"SpaceAfter": "No"} if text[position : position + 1].strip() else {}
        is_own = word["head"] == (kept[head] if head >= 0 else 0)
        label = word.get("deprel") if is_own else "dep" if head >= 0 else "root"
        changes = {"id": new, "form": form, "head": head + 1, "deprel": label, "deps": None}
        words.append(Token({**word, **changes, "misc": misc or None}))
    comments = Metadata({**parsed.comments, "text": text})
    return TokenList(words, comments).serialize().removesuffix("\n")


def write_failure(block: str, error: OwnwordsError) -> str:
    """The comments of `block` and the error, over one blank word: no sentence may have none."""
    from conllu import Metadata, Token, TokenList

    reason = f"{error.code}: {' '.join(str(error).split())}"
    comments = Metadata({**_comments(block), "text": "_", "error": reason})
    fields = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
    word = Token(dict.fromkeys(fields), id=1, upos="X", head=0, deprel="root")
    return TokenList([word], comments).serialize().removesuffix("\n")


def _comments(block: str) -> dict[str, str | None]:
    """Those before the first word, which can be read even if the words cannot."""
    from conllu.parser import parse_comment_line

    lines = takewhile(lambda line: line.startswith("#"), map(str.strip, block.split("\n")))
    return dict(pair for line in lines for pair in parse_comment_line(line))


def _token_list(block: str) -> "TokenList":
    import conllu

    for line in map(str.strip, block.splitlines()):
        if line and not line.startswith("#") and len(re.split(r"\t| {2,}", line)) < 8:
            raise BadInputError(f'A CoNLL-U line has ten fields parted by tabs, not "{line:.50}".')
    try:
        sentences = conllu.parse(block)
    except conllu.exceptions.ParseException as error:
        raise BadInputError(f"This is not CoNLL-U: {error}.") from error
    if len(sentences) != 1 or not sentences[0]:
        found = len(sentences) if len(sentences) > 1 else 0
        raise BadInputError(f"Expected one CoNLL-U sentence with words, not {found}.")
    return sentences[0]


def _surface_words(tokens: "TokenList") -> "list[Token]":
    """Without empty nodes. A token that its words do not spell (`du`: `de le`) is one word."""
    from conllu import Token

    words = [Token(token) for token in tokens if isinstance(token["id"], int)]
    if not words or [word["id"] for word in words] != list(range(1, len(words) + 1)):
        raise BadInputError("The words must be numbered 1, 2, 3, with a blank line after the last.")
    if not all(word["head"] is not None and 0 <= word["head"] <= len(words) for word in words):
        raise BadInputError(f"Every word needs a HEAD from 0 to {len(words)}.")
    stand_in = list(range(len(words) + 1))
    for token in tokens:
        if isinstance(token["id"], tuple) and token["id"][1] == "-":
            first, _, last = token["id"]
            inside = words[first - 1 : last]
            outward = [word for word in inside if not first <= word["head"] <= last]
            if "".join(word["form"] for word in inside) == token["form"]:
                for word in inside:
                    word["misc"] = token.get("misc") if word is inside[-1] else {"SpaceAfter": "No"}
            elif outward:
                outward[-1].update(form=token["form"], misc=token.get("misc"))
                stand_in[first : first + len(inside)] = [outward[-1]["id"]] * len(inside)
    words = [word for word in words if stand_in[word["id"]] == word["id"]]
    number = {0: 0, **{word["id"]: new for new, word in enumerate(words, 1)}}
    return [Token({**word, "head": number[stand_in[word["head"]]]}) for word in words]


def _spelled(words: "list[Token]") -> str:
    gaps = ("" if (word.get("misc") or {}).get("SpaceAfter") == "No" else " " for word in words)
    return "".join(word["form"] + gap for word, gap in zip(words, gaps, strict=True)).rstrip()

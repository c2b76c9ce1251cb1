"""What plain text shows by its lines alone: paragraphs, titles, bullets and speakers' turns."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from ownwords.formats.markup.literal import literal_kinds
from ownwords.formats.markup.prompts import dictated, is_statement
from ownwords.formats.markup.speakers import LOOSE_LABEL, is_preamble, label_end
from ownwords.text.document import UNMARKED, Block, Kind
from ownwords.text.language import Language
from ownwords.text.spans import NOWHERE, Span, merged, overlapping, trimmed

_BREAK = re.compile(r"(?<!\s)[^\S\r\n]*+[\r\n]\s*")
_TWO_LINES = re.compile(r"[\r\n]\s*+\S")
_STRAY_TAGS = re.compile(r"(?:\s*+</?\w+(?:\s[^<>]*+)?>)++\s*")
_BULLET = re.compile(
    r"(?:[•◦▪‣●○■□✓✔→–—*+-]|\(?(?:\d{1,3}(?:\.\d{1,2})*|[a-z]|[ivx]+)[.)])[^\S\n]+"
)
_NEXT_TURN = re.compile(r"(?<=[.?!…])[\"”]?( +)(?=[A-Z]\w*(?: [A-Z\d]\w*){0,2}: )")
_ENDED = re.compile(r"[.!?…:;。！？][\"'”’)\]]*$")
_INITIALS = re.compile(r"\b(?:[A-Za-z]\.){2,}$")
_UNWRAPPED = 130  # a line this long was not wrapped
_NARROWEST_PAGE = 36
_MOST_CAPITALS_BY_CHANCE = 3  # wrapped lines in a row that start with one
_LONGEST_TITLE = 12


def split_lines(run: Block, language: Language, wraps_freely: bool = False) -> list[Block]:
    """A run of text as the blocks that its lines make. The first has the run's own opener.

    Where the text `wraps_freely`, as in a web page, only markup breaks a line.
    """
    text, solid = run.text, merged([*run.whole, *run.marked])
    if not any(map(str.isalnum, text)) or _STRAY_TAGS.fullmatch(text):
        is_closing = bool(text.strip()) and not text.strip(" \t\r\n)]};,")
        run.kind = "code" if is_closing else "other" if text.strip() else "comment"
        return [run]
    inner = trimmed(text, (0, len(text)))

    def parts(gap: Span) -> bool:
        return not overlapping(solid, run.source_span(gap))

    gaps = [gap for match in _BREAK.finditer(text, *inner) if parts(gap := match.span())]
    if wraps_freely:
        apart = {x for line in _lines(inner, gaps) if _is_a_statement(run, line) for x in line}
        forced = {gap for gap in gaps if "<" in run.source[slice(*run.source_span(gap))]}
        gaps = [gap for gap in gaps if gap in forced or apart.intersection(gap)]
    lines = _lines(inner, gaps)
    is_bare = not wraps_freely and run.opener == NOWHERE and _TWO_LINES.search(run.source)
    kinds = literal_kinds([_typed(run, x) for x in lines]) if is_bare else [None] * len(lines)
    kinds = [
        x or ("other" if _is_a_statement(run, y) else None)
        for x, y in zip(kinds, lines, strict=True)
    ]
    literal = {start: kind for (start, _), kind in zip(lines, kinds, strict=True) if kind}
    gaps = _block_breaks(run, lines, kinds, language)
    if label_end(text, inner[0], language):
        starts = [inner[0], *(end for _, end in gaps)]
        labels = ((start, label_end(text, start, language)) for start in starts)
        closed = merged([*labels, *(line for line in lines if line[0] in literal)])
        turns = (x.span(1) for x in _NEXT_TURN.finditer(text) if not overlapping(closed, x.span(1)))
        gaps = sorted([*gaps, *filter(parts, turns)])

    is_alone = not gaps and run.body[1] - run.body[0] >= len(run.source) - len("\r\n")
    blocks: list[Block] = []
    for above, below in pairwise([None, *gaps, None]):
        first, last = above[1] if above else inner[0], below[0] if below else inner[1]
        start = run.source_span(above)[1] if above else run.body[0]
        end = run.source_span(below)[0] if below else run.body[1]
        if first in literal:
            body_of_line = trimmed(run.source, (start, end))
            blocks.append(Block(literal[first], run.source, body_of_line, parent=run.parent))
            blocks[-1].joins = len(blocks) - 1
            continue
        kind, body = _opening(text, (first, last), language, is_alone)
        space = (first + len(text[first:body].rstrip()), body)
        if space[0] == space[1] or body >= last or not parts(space):
            kind, inside = "prose", start
        else:
            inside = run.source_span(space)[1]
        opener = (start, inside) if inside > start else NOWHERE
        if not above and run.opener != NOWHERE:
            opener = run.opener[0], inside
        block = run.part(run.kind if run.kind != "prose" else kind, (inside, end), opener)
        block.whole = merged([*block.whole, *dictated(block, language)])
        block.parent, block.joins = run.parent, len(blocks)
        blocks.append(block)
    return blocks


def find_titles(blocks: Sequence[Block]) -> None:
    """A short line with no stop, above text, is a heading."""
    for block, following in pairwise(block for block in blocks if block.is_read):
        text = block.text.strip() if block.kind == "prose" else "."
        is_short = len(text.split()) <= _LONGEST_TITLE and "\n" not in text
        if is_short and not _ENDED.search(text) and not text.endswith(",") and text[-1] != "}":
            if text[0] + text[-1] == "()":  # in a script, how the line is said
                continue
            has_text = following.kind != "prose" or _ENDED.search(following.text.rstrip()[-9:])
            if (
                has_text or (text.isupper() and following.text[:1] == "(")
            ) and following.kind != "heading":
                block.kind, block.level = "heading", UNMARKED


def _lines(span: Span, gaps: Sequence[Span]) -> list[Span]:
    edges = [span[0], *(edge for gap in gaps for edge in gap), span[1]]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _is_a_statement(run: Block, line: Span) -> bool:
    """Not in a list or a quotation, where each line needs its marker."""
    return run.opener == NOWHERE and is_statement(run.text[slice(*line)])


def _typed(run: Block, line: Span) -> str:
    """With its indent."""
    start, end = run.source_span(line)
    before = run.source[max(start - 80, 0) : start].rpartition("\n")[2]
    return (before if before.isspace() else "") + run.source[start:end]


def _block_breaks(
    run: Block, lines: list[Span], kinds: Sequence[Kind | None], language: Language
) -> list[Span]:
    gaps = [(above[1], below[0]) for above, below in pairwise(lines)]
    breaks: list[Span] = []
    stops: set[int] = set()
    for kind, group in groupby(range(len(lines)), kinds.__getitem__):
        own = list(group)
        inside = gaps[own[0] : own[-1]]
        if kind is None and inside:
            from ownwords.text.sentences import sentence_ends  # it loads NumPy

            stops = stops or set(sentence_ends(run.text, language))
            texts = [run.text[slice(*lines[k])] for k in own]
            breaks += _true_breaks(run, texts, inside, stops, language)
        elif kind != "code":
            breaks += inside
        breaks += gaps[own[-1] : own[-1] + 1]
    return breaks


def _is_a_list(lines: Sequence[str], language: Language) -> bool:
    """Does each line stand alone, as in notes, an address or a poem? Wrapped lines are full."""
    leaning = language.lexicon.LEANS_FORWARD
    if any(line.split()[-1].lower() in leaning and line[-1].isalpha() for line in lines[:-1]):
        return False
    width = max(map(len, lines))
    if not any(line[0].islower() or line.isupper() for line in lines):
        return width < _NARROWEST_PAGE or len(lines) > _MOST_CAPITALS_BY_CHANCE
    early = sum(_ends_early(*pair, width) for pair in pairwise(lines))
    has_stop = any(_ENDED.search(line[-9:]) for line in lines)
    return not has_stop and lines[0][0].islower() and 3 * early >= len(lines) - 1


def _ends_early(above: str, line: str, width: int) -> bool:
    return len(above) + len(line.split()[0]) < 0.7 * width or width > _UNWRAPPED


def _true_breaks(
    run: Block, lines: list[str], gaps: list[Span], stops: set[int], language: Language
) -> list[Span]:
    """Those that were meant, and did not come of wrapping."""
    text, width, head = run.text, max(map(len, lines)), lines[0]
    is_list = _is_a_list(lines, language)
    may_be_turns = bool(LOOSE_LABEL.match(head))
    are_turns = 2 * sum(bool(LOOSE_LABEL.match(line)) for line in lines) > len(lines) > 2
    meant, doubtful, is_wrapped = [], [], False
    for gap, (above, line) in zip(gaps, pairwise(lines), strict=True):
        typed = run.source[slice(*run.source_span(gap))]
        is_forced = bool(re.search(r"<|\\|  \r?\n", typed))
        has_ended = bool(_ENDED.search(above[-9:])) and not _INITIALS.search(above[-9:])
        goes_on = above[-1] == "," or above.split()[-1] in language.lexicon.LEANS_FORWARD
        is_early = _ends_early(above, line, width)
        is_closed = has_ended or is_early or is_forced or is_list
        if text.count("\n", *gap) > 1:
            is_meant = True
        elif _BULLET.match(line):
            is_meant = is_closed or bool(_BULLET.match(head))
        elif label_end(line, 0, language) and not (goes_on and not is_forced):
            is_meant = is_closed or bool(label_end(head, 0, language))
        elif (has_ended or are_turns) and may_be_turns and not goes_on and LOOSE_LABEL.match(line):
            is_meant = True
        elif label_end(above, 0, language) == len(above):  # a label on a line of its own
            continue
        else:
            is_meant = not line[0].islower() and (is_forced or (is_early and not goes_on))
            is_meant &= has_ended or is_forced or len(above) < _UNWRAPPED / 2
            is_meant |= is_list
        if is_meant:
            meant.append(gap)
            head = line
        elif gap[1] in stops or (has_ended and line[0] in "{<"):
            doubtful.append(gap)
        else:
            is_wrapped = True
    return meant if is_wrapped else sorted(meant + doubtful)


def _opening(text: str, line: Span, language: Language, is_alone: bool) -> tuple[Kind, int]:
    """What its bullet or label makes a line, and where the rest of it starts."""
    bullet = _BULLET.match(text, *line)
    start = bullet.end() if bullet else line[0]
    label = label_end(text, start, language)
    if is_alone and label and is_preamble(text[start:label], language):
        label = 0
    body = label if 0 < label < line[1] else start
    return "item" if bullet else "turn" if body > start else "prose", body

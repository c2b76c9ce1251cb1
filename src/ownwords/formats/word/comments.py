"""A comment on each doubtful cut."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from textwrap import shorten

from lxml import etree

from ownwords.formats.word.package import Package
from ownwords.formats.word.tracking import Tracker
from ownwords.text.spans import Span

_ADVICE = "Doubtful cut: “{}”. Check that what is left reads well and is still true."
_LONGEST_QUOTE = 120


def comment_on(doubts: Sequence[Span], text: str, package: Package, tracker: Tracker) -> None:
    if not (doubts and tracker.deletions):
        return
    w, comments = package.w, package.editable("comments")
    tracker.reserve({each.get(f"{w}id", "") for each in comments})
    starts = [start for start, _ in tracker.deletions]
    for start, end in doubts:
        comments.append(comment := tracker.stamped("comment"))
        comment.set(f"{w}initials", "ow")
        paragraph = etree.SubElement(comment, f"{w}p")
        etree.SubElement(etree.SubElement(paragraph, f"{w}r"), f"{w}annotationRef")
        words = etree.SubElement(etree.SubElement(paragraph, f"{w}r"), f"{w}t")
        words.text = _ADVICE.format(shorten(text[start:end], _LONGEST_QUOTE, placeholder="…"))

        number = {f"{w}id": comment.get(f"{w}id", "")}
        first, last = (
            max(k - 1, 0) for k in (bisect_right(starts, start), bisect_left(starts, end))
        )
        tracker.deletions[first][1].addprevious(etree.Element(f"{w}commentRangeStart", number))
        reference = etree.Element(f"{w}r")
        etree.SubElement(reference, f"{w}commentReference", number)
        tracker.deletions[last][1].addnext(reference)
        reference.addprevious(etree.Element(f"{w}commentRangeEnd", number))

"""The cues of the new file, and what is said of each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ownwords.formats.subtitles.cues import NewCue
from ownwords.formats.subtitles.styles import timed_within
from ownwords.tasks.subtitles.caption import Caption
from ownwords.tasks.subtitles.draft import Draft
from ownwords.tasks.subtitles.limits import Limits, size_of
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.repeats import Showing
from ownwords.tasks.subtitles.result import FittedCue, Status


@dataclass
class Shown:
    """One cue of the new file."""

    showing: Showing  # of the input's cue in which it starts
    parts: list[tuple[int, Caption]]  # several only where lines roll

    @property
    def own(self) -> list[Caption]:
        return [caption for _, caption in self.parts if caption.drafts[0].cue is self.showing.cue]

    def caption(self) -> Caption:
        """With the text that it repeats."""
        if not self.parts[0][1].drafts[0].is_repeated:
            return self.parts[0][1]
        cue, captions = self.showing.cue, [caption for _, caption in self.parts]
        cells, times = list(cue.body.visible), (cue.start, cue.end)
        for at, caption in self.parts:
            cells[at : at + len(caption.source.visible)] = caption.cells or caption.source.visible
        sure = [caption.confidence for caption in captions]
        return Caption(
            [replace(captions[-1].drafts[0], cue=cue, body=cue.body)],
            cue.body,
            times,
            times,
            cells if any(caption.cells for caption in captions) else None,
            None if None in sure else min(filter(None, sure), default=0.0),
            [at + doubt for at, caption in self.parts for doubt in caption.doubts],
            alternatives=captions[0].alternatives if captions == self.own[:1] else None,
            is_edited=any(caption.is_edited for caption in captions),
        )

    def new_cue(self) -> NewCue:
        caption = self.caption()
        body = caption.source.edited(caption.cells) if caption.cells else caption.source
        has_moved = caption.times != (self.showing.cue.start, self.showing.cue.end)
        return NewCue(*caption.times, timed_within(body, *caption.times) if has_moved else body)


def shown_for(showing: Showing, captions: Mapping[Draft, Sequence[Caption]]) -> list[Shown]:
    """`captions` are by the draft in which they start."""
    draft = showing.parts[0][1]
    if draft.is_repeated:
        return [Shown(showing, [(at, captions[each][0]) for at, each in showing.parts])]
    return [Shown(showing, [(0, caption)]) for caption in captions[draft]]


def reports(
    every: Sequence[Shown], limits: Limits, options: SubtitleOptions, has_confidence: bool
) -> Iterator[FittedCue]:
    spoken = [c for each in every if not each.showing.cue.is_sign for c in each.own]
    gaps = {
        id(a): b.times[0] - a.times[1] for a, b in pairwise(sorted(spoken, key=lambda c: c.times))
    }
    for number, shown in enumerate(every, 1):
        cue, caption = shown.showing.cue, shown.caption()
        (start, end), draft = caption.times, caption.drafts[0]
        faults = (_fault(each, gaps.get(id(each)), limits, options) for each in shown.own)
        reason = None if cue.is_sign else next(filter(None, faults), None)
        duration = sum(c.times[1] - c.times[0] for c in shown.own)
        carried = size_of("\n".join(c.text for _, c in shown.parts if c not in shown.own))
        words = limits.words(duration)
        report = FittedCue(
            number,
            cue.line,
            start / 1000,
            end / 1000,
            "over" if reason else _status(caption),
            limits.characters(duration) + carried[0],
            caption.source.visible,
            caption.text,
            caption.kept_spans(),
            reason,
            caption.confidence if has_confidence else None,
            caption.doubtful_spans() or None,
            draft.note,
            None if words is None else words + carried[1],
            alternatives=caption.alternatives,
        )
        if options["retime"]:
            numbers = shown.showing.number, *(each.number for each in caption.drafts[1:])
            first, last = (time / 1000 for time in caption.speech)
            report = replace(report, source_start=first, source_end=last, source_cues=numbers)
        yield report


def _status(caption: Caption) -> Status:
    draft = caption.drafts[0]
    if caption.is_edited:
        return "edited"
    if "".join(caption.text.split()) != "".join(caption.source.visible.split()):
        return "cut"
    was = (draft.cue.start, draft.cue.end)
    if caption.is_regrouped or caption.times != was:
        return "retimed"
    return "rebroken" if caption.cells else "fits"


def _fault(
    caption: Caption, gap: int | None, limits: Limits, options: SubtitleOptions
) -> str | None:
    text, draft, duration = caption.text, caption.drafts[0], caption.times[1] - caption.times[0]
    if not text.strip():
        return None
    fault = limits.speed_fault(text, duration) or limits.layout_fault(text, draft.lines)
    if fault and duration > 0 and not (options["check"] or caption.is_edited):
        return f"{fault}; {_obstacle(caption, limits, options)}"
    if fault or draft.is_repeated:
        return fault
    return draft.note if draft.note and options["retime"] else limits.timing_fault(duration, gap)


def _obstacle(caption: Caption, limits: Limits, options: SubtitleOptions) -> str:
    draft = caption.drafts[0]
    if not draft.is_editable:
        return f"a cue of over {draft.longest:,} characters is not edited"
    if not options["cut"]:
        return "no word may be cut"
    if draft.body.has_ruby:
        return "a cue with ruby text is not cut"
    kept = ["the guards"] * options["guards"] + ["the phrases to keep"] * bool(options["keep"])
    kept += ["the least confidence"] * bool(options["min_confidence"])
    within = f" within {' and '.join(kept)}" if kept else ""
    if caption.shortest and caption.shortest > limits.characters(draft.end - draft.start):
        return f"the shortest cut{within} has {caption.shortest}"
    return f"no cut fits{within}"

"""The documents that are held out: those of the open-sesame parser (Swayamdipta et al. 2017)."""

from typing import NamedTuple

from ownwords.formats.framenet import Annotated, Release

TEST = """
ANC__110CYL067 ANC__110CYL069 ANC__112C-L013 ANC__IntroHongKong ANC__StephanopoulosCrimes
ANC__WhereToHongKong KBEval__atm KBEval__Brandeis KBEval__cycorp KBEval__parc KBEval__Stanford
KBEval__utd-icsi LUCorpus-v0.3__20000410_nyt-NEW LUCorpus-v0.3__AFGP-2002-602187-Trans
LUCorpus-v0.3__enron-thread-159550 LUCorpus-v0.3__IZ-060316-01-Trans-1 LUCorpus-v0.3__SNO-525
LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW Miscellaneous__Hound-Ch14
Miscellaneous__SadatAssassination NTI__NorthKorea_Introduction NTI__Syria_NuclearOverview
PropBank__AetnaLifeAndCasualty
"""
DEV = """
ANC__110CYL072 KBEval__MIT LUCorpus-v0.3__20000415_apw_eng-NEW
LUCorpus-v0.3__ENRON-pearson-email-25jul02 Miscellaneous__Hijack NTI__NorthKorea_NuclearOverview
NTI__WMDNews_062606 PropBank__TicketSplitting
"""
_SHARED_WORDS = 10  # in a row, which make a sentence a copy of another

Documents = dict[str, list[Annotated]]


class Split(NamedTuple):
    training: Documents
    examples: list[Annotated]  # from the frames' definitions
    dev: Documents
    test: Documents


def split(release: Release) -> Split:
    """Documents and definitions quote each other, so what copies a held-out sentence is dropped."""
    dev, test = (
        {name: release.documents[name] for name in names.split() if name in release.documents}
        for names in (DEV, TEST)
    )
    held_out = {run for each in (dev | test).values() for one in each for run in _runs(one)}

    def unseen(sentences: list[Annotated]) -> list[Annotated]:
        return [each for each in sentences if held_out.isdisjoint(_runs(each))]

    training = {
        name: sentences
        for name, every in release.documents.items()
        if name not in dev | test and (sentences := unseen(every))
    }
    return Split(
        training, [e for frame in release.frames for e in unseen(frame.examples)], dev, test
    )


def _runs(sentence: Annotated) -> list[str]:
    words = [word for word in sentence.text.lower().split() if word.isalnum()]
    starts = range(max(len(words) - _SHARED_WORDS, 0) + 1)
    return [" ".join(words[start : start + _SHARED_WORDS]) for start in starts]

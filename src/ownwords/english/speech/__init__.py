"""What subtitles need beyond the guards. Those were written for news, and this is speech."""

from ownwords.english.speech.clipping import clipping_charges
from ownwords.english.speech.elision import elided_words
from ownwords.english.speech.parsing import as_speech
from ownwords.english.speech.rules import DIALOGUE, is_vital

__all__ = ["DIALOGUE", "as_speech", "clipping_charges", "elided_words", "is_vital"]

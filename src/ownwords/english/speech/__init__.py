"""What subtitles need beyond the guards: rules for dialogue, and where a line may break."""

from ownwords.english.speech.breaks import break_costs
from ownwords.english.speech.elision import elided_words
from ownwords.english.speech.foreign import foreignness
from ownwords.english.speech.rules import DIALOGUE, is_vital

__all__ = ["DIALOGUE", "break_costs", "elided_words", "foreignness", "is_vital"]

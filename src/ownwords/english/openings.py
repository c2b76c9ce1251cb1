"""The formulas with which a writer leads in to their own claim, and which add nothing to it."""

import re

_WRITER = r"(?:i|we)(?: am| 'm| are| 're| was| were)?|im"
_WISH = r"(?:want|wanted|would like|'d like|wish|have|need|meant) to"
_TELL = (
    r"say|add|note|mention|stress|emphasi[sz]e|confirm|announce|admit|point out|let you know"
    r"|(?:tell|inform|remind|advise|notify) you"
)
_HEED = r"(?:keep|bear) in mind|be (?:aware|advised|informed)|remember"
_FORMULAS = (
    rf"what (?:{_WRITER}) (?:(?:{_WISH}|trying to) (?:{_TELL})|mean|meant|saying) (?:is|was)",
    rf"(?:{_WRITER}) (?:{_WISH}|(?:writing|emailing|calling|regret) to|must) (?:{_TELL})",
    rf"(?:{_WRITER}) (?:pleased|happy|glad|delighted|proud|sorry) to (?:{_TELL})",
    rf"(?:wanted|writing|a (?:note|message|email|line|reminder|update)) to (?:{_TELL})",
    r"to let you know|a reminder(?= that)",
    rf"(?:(?:you should|you must|it (?:is|'s) important to) )?(?:{_HEED})(?= that)",
    r"(?:keep|bear) in mind(?= ,)",
    r"it (?:is|'s) (?:important to point out|worth (?:pointing out|remembering|bearing in mind))",
    r"it goes without saying",
    r"(?:you|we) (?:can|will|'ll) (?:see|notice)(?= that)",
)

# Matched on a sentence's words, in lower case, without those that may stand anywhere in a formula.
FORMULA = re.compile(rf"(?:{'|'.join(_FORMULAS)})(?= )")
ENDINGS = ("that", ",", ":")
PADDING = ("just", "really", "also", "only", "simply", "very", "please", "quick", "short", "brief")

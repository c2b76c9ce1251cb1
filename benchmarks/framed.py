"""Training rows made by putting a frame before a plain statement that has versions.

The corpora have few letters, so a model seldom sees `I am writing to let you know that` go. Frames
that do not assert are added too, or it would learn to drop any opening.
"""

import argparse
import json
import random
import re
from pathlib import Path

from ownwords.formats.verdicts import read_edited

_STATEMENT = re.compile(r"(?:The|This|These|Our|Your|My|We|They|There|Most|A) [^\"“?:;]{20,150}\.")
_LEADS = ["", "", "", "", "So ", "Also, ", "Anyway, ", "Finally, ", "Hi Sam, ", "Dear all, "]
_WRITERS = [
    *("I want to", "I wanted to", "I just want to", "I just wanted to", "we wanted to"),
    *("I am writing to", "we are writing to", "I'm emailing to", "I would like to", "I'd like to"),
    *("we are pleased to", "I'm happy to", "we regret to", "I am sorry to", "I have to"),
    *("just a quick note to", "a short message to", "just wanted to"),
]
_TELLING = ["say", "let you know", "inform you", "tell you", "point out", "mention", "remind you"]
_TELLING += ["confirm", "add", "stress"]
_OTHER_FRAMES = [
    *("keep in mind", "please keep in mind", "bear in mind", "please be aware", "remember"),
    *("please be advised", "it goes without saying", "it is worth pointing out", "you can see"),
    *("it's important to remember", "you'll notice", "what I'm trying to say is", "what I mean is"),
    *("what I wanted to say is", "just to let you know", "just a reminder"),
]
_DOUBTING = [
    *("I doubt", "it is a myth", "some people claim", "there is no evidence", "it is unlikely"),
    *("I don't want to say", "nobody can confirm", "I would not assume", "we had hoped"),
    *("it would be wrong to say", "critics allege", "I used to believe", "rumour has it"),
]


def framed(row, chance):
    def within(frame, text):
        whole = f"{frame} that {text[0].lower()}{text[1:]}"
        return whole[0].upper() + whole[1:]

    bare = [row.text, *row.versions]
    if chance.random() < 0.25:
        frame = chance.choice(_DOUBTING)
        outputs = [{"text": text, "label": "false"} for text in bare]
        return {"text": within(frame, row.text), "references": [], "outputs": outputs}
    own = f"{chance.choice(_WRITERS)} {chance.choice(_TELLING)}"
    frame = chance.choice(_LEADS) + chance.choice([own, chance.choice(_OTHER_FRAMES)])
    return {"text": within(frame, row.text), "references": bare[:4]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=Path, nargs="+", help="training rows with versions")
    parser.add_argument("--count", type=int, default=1600)
    args = parser.parse_args()
    rows = [row for path in args.rows for row in read_edited(path)]
    plain = [row for row in rows if row.versions and _STATEMENT.fullmatch(row.text)]
    chance = random.Random(0)
    for row in chance.sample(plain, min(args.count, len(plain))):
        print(json.dumps(framed(row, chance)))

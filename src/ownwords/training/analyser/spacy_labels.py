"""Labels from a spaCy pipeline, which the analyser learns to imitate."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple


class TeacherToken(NamedTuple):
    start: int
    end: int
    tag: str
    head: int  # an index into the same list; a root points to itself
    label: str
    name: str  # "O", or "B-" or "I-" and an entity type


def teacher_parses(
    texts: Sequence[str], pipeline: str, cache: Path
) -> Iterator[tuple[str, list[TeacherToken]]]:
    """Each distinct text with its labels. Labelling is slow, so it resumes from `cache`."""
    wanted = set(texts)
    store = cache / f"teacher-{Path(pipeline).name}.jsonl"
    cache.mkdir(parents=True, exist_ok=True)
    with store.open("a+", encoding="utf-8", buffering=1) as file:
        file.seek(0)
        for line in file:
            text, tokens = json.loads(line)
            if text in wanted:
                wanted.remove(text)
                yield text, [TeacherToken(*token) for token in tokens]
        if wanted:
            # Texts of one length pad least in a batch.
            for text, tokens in _label(sorted(wanted, key=lambda t: (len(t), t)), pipeline):
                file.write(json.dumps([text, tokens]) + "\n")
                yield text, tokens


def _label(texts: Iterable[str], pipeline: str) -> Iterator[tuple[str, list[TeacherToken]]]:
    import spacy

    nlp = spacy.load(pipeline, exclude=["lemmatizer"])

    def one_sentence(text: str) -> Any:
        doc = nlp.make_doc(text)
        for token in doc:
            token.is_sent_start = token.i == 0
        return doc

    for doc in nlp.pipe(map(one_sentence, texts), batch_size=32):
        yield doc.text, [_teacher_token(token) for token in doc]


def _teacher_token(token: Any) -> TeacherToken:
    name = f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type_ else "O"
    end = token.idx + len(token)
    return TeacherToken(token.idx, end, token.tag_, token.head.i, token.dep_, name)

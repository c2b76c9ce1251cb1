"""The spans that options protect."""

import re
from collections.abc import Sequence

from ownwords.errors import BadInputError
from ownwords.pipeline.options import ProtectionOptions
from ownwords.text.spans import Span


def protected_spans(texts: Sequence[str], options: ProtectionOptions) -> list[list[Span]]:
    """For each text."""
    patterns = options["protect"]
    spans = [[x.span() for each in patterns for x in re.finditer(each, text)] for text in texts]
    for span in options["protect_spans"] or ():
        *document, start, end = span
        if not document and len(texts) > 1:
            raise BadInputError(
                "With several documents, each of protect_spans must be [document, start, end]."
            )
        k = document[0] if document else 0
        if k >= len(texts) or end > len(texts[k]):
            size = f"{len(texts[k])} characters" if k < len(texts) else "no such document"
            raise BadInputError(f"protect_spans has {list(span)}, but the text has {size}.")
        spans[k].append((start, end))
    return spans

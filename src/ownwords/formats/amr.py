"""AMR in PENMAN notation, with token alignments such as `~e.3`."""

import logging
import re
from collections.abc import Collection

from ownwords.errors import BadInputError, TooLargeError
from ownwords.text.graph import Concept, Graph, Role, Span

MOST_TRIPLES = 1000


def read_amr(notation: str, text: str) -> Graph:
    """An alignment counts from 0 over the tokens of `# ::tok`, or else those that spaces part."""
    import penman
    from penman.models.amr import model
    from penman.surface import alignments

    logging.getLogger("penman").setLevel(logging.ERROR)
    try:
        graphs = list(penman.iterdecode(notation, model=model))
    except (penman.PenmanError, RecursionError) as error:
        raise BadInputError(f"The AMR is malformed: {getattr(error, 'message', error)}.") from error
    if len(graphs) != 1:
        raise BadInputError(f"The AMR is malformed: it should be one graph, not {len(graphs)}.")
    [graph] = graphs
    if len(graph.triples) > MOST_TRIPLES:
        raise TooLargeError(f"The limit for an AMR is {MOST_TRIPLES:,} concepts and relations.")
    if any(None in triple for triple in graph.triples) or len(graph.instances()) > len(
        graph.variables()
    ):
        raise BadInputError(
            "The AMR is malformed: each variable needs one concept, and each role a value."
        )
    tokens, aligned = _token_spans(graph.metadata.get("tok") or text, text), alignments(graph)
    if not aligned:
        raise BadInputError("The AMR has no token alignments. Write them as in (b / boy~e.1).")
    if (last := max(max(each.indices) for each in aligned.values())) >= len(tokens):
        raise BadInputError(
            f"The AMR is aligned to token {last}, outside the text's {len(tokens)}."
        )

    def concept(triple: tuple[str, str, object], variable: str = "") -> Concept:
        indices = aligned[triple].indices if triple in aligned else ()
        return Concept(str(triple[2]), tuple(tokens[k] for k in indices), variable)

    concepts = [concept(each, each.source) for each in graph.instances()]
    number = {each.variable: k for k, each in enumerate(concepts)}
    roles = [Role(number[a], name, number[b], _is_core(name)) for a, name, b in graph.edges()]
    for each in graph.attributes():
        roles.append(Role(number[each.source], each.role, len(concepts), _is_core(each.role)))
        concepts.append(concept(each))
    return Graph(tuple(concepts), tuple(roles))


def write_amr(graph: Graph, concepts: Collection[int], roles: Collection[int]) -> str:
    """The largest connected part of what is kept, since the notation holds only one."""
    import penman
    from penman.models.amr import model

    kept = [graph.roles[k] for k in sorted(roles)]
    ends = [(role.concept, role.filler) for role in kept if isinstance(role.filler, int)]
    parts = {k: {k} for k in sorted(concepts) if graph.concepts[k].variable}
    for first, second in ends:
        joined = parts[first] | parts.get(second, {second})
        parts.update(dict.fromkeys(joined, joined))
    largest = sorted(max(parts.values(), key=len, default=()))
    nodes = graph.concepts
    triples = [
        (nodes[k].variable, ":instance", nodes[k].name) for k in largest if nodes[k].variable
    ]
    triples += [
        (nodes[first].variable, role.name, nodes[second].variable or nodes[second].name)
        for role, (first, second) in zip(kept, ends, strict=True)
        if first in largest
    ]
    return penman.encode(penman.Graph(triples), model=model, indent=None) if triples else ""


def _is_core(role: str) -> bool:
    return bool(re.fullmatch(r":(?:ARG\d+|op\d+|name|polarity|domain)", role))


def _token_spans(tokenized: str, text: str) -> list[Span]:
    spans, position = [], 0
    for token in tokenized.split():
        if (start := text.find(token, position)) < 0:
            raise BadInputError(f'The AMR\'s token "{token:.40}" is not next in the text.')
        position = start + len(token)
        spans.append((start, position))
    return spans

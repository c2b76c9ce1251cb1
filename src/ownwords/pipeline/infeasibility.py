"""A search that found nothing, as an error that names the smallest budget that works."""

from collections.abc import Sequence

from ownwords.errors import InfeasibleError
from ownwords.pipeline.limits import Limit
from ownwords.pipeline.options import GuardOptions
from ownwords.pipeline.phrases import Phrases
from ownwords.pipeline.search import OutputSearch


def infeasible(
    search: OutputSearch,
    limits: Sequence[Limit],
    phrases: Phrases,
    text: str | None,
    options: GuardOptions,
    protects: bool = False,
) -> InfeasibleError:
    """`text` is the whole input, where that is itself a valid output."""
    demands = [f'keeping "{phrase}"' for phrase in phrases.kept]
    demands += [f'dropping "{phrase}"' for phrase in phrases.dropped]
    demands += ["keeping what is protected"] * protects
    if least := options["min_confidence"]:
        demands.append(f"a confidence of {least:g}")
    guards = options["guards"]
    subject = " and ".join(demands) or ("keeping the meaning" if guards else "a whole output")
    subject = subject[0].upper() + subject[1:]
    needs = []
    for limit in limits:
        shortest = search.shortest(limit.unit)
        texts = ([shortest.text] if shortest else []) + (
            [text] if text and not phrases.dropped else []
        )
        if texts:
            needs.append((min(map(limit.unit.measure, texts)), limit))
    if not needs:
        remedy = " while the meaning is guarded" if guards else ""
        return InfeasibleError(f"{subject} leaves no valid output at any budget{remedy}.")
    for least, limit in needs:
        if least > limit.high:
            return InfeasibleError(
                f"{subject} needs at least {least} {limit.unit.name}; the budget is {limit.high}.",
                least,
            )
    asked = " and ".join(
        f"{'exactly' if x.low else 'at most'} {x.high} {x.unit.name}" for x in limits
    )
    least, limit = needs[0]
    return InfeasibleError(
        f"No valid output was found with {asked}. The shortest has {least} {limit.unit.name}.",
        least,
    )

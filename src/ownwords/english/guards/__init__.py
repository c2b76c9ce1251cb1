"""The English guards. Importing a module registers its rules.

The rules on negation, hedges, assertion and conditions work twice: over the parse, and over the
words alone in case the parse is wrong.
"""

from ownwords.constraints.guards.reading import needs, together
from ownwords.english.guards import (  # noqa: F401
    arguments,
    assertion,
    complements,
    conditions,
    coordination,
    heads,
    hedges,
    names,
    negation,
    numbers,
    restrictions,
)
from ownwords.english.guards.registry import ATTRIBUTION, GUARDS, register_rule, unregister_rule

__all__ = ["ATTRIBUTION", "GUARDS", "needs", "register_rule", "together", "unregister_rule"]

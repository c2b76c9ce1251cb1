"""The lists that English rules join."""

from ownwords.constraints.guards.rules import Rules

GUARDS, ATTRIBUTION = Rules(), Rules()
register_rule, unregister_rule = GUARDS.register, GUARDS.unregister

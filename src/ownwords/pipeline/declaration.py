"""How an option is declared, and checked wherever it comes from.

A verb's options are a TypedDict, and each key is annotated with an `Option`. The command's flags,
the checks of a row, OpenAPI, the spaCy config and Python's `help` are all made from that.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any, TypeVar, cast, get_args

from ownwords.errors import BadInputError
from ownwords.pipeline.values import FLAG, Kind, plain

Row = Mapping[str, Any]
Options = TypeVar("Options", bound=Row)
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Option:
    help: str
    kind: Kind = FLAG
    metavar: str | None = None
    _: KW_ONLY
    default: Any = None
    as_key: str | None = None  # the help for a keyword or a row's key, where a flag's won't do
    implies_json: bool = False  # what it adds can only be shown in a record
    is_not_for_rows: bool = False  # a row may come from a stranger: it names no file or pattern
    in_its_place: str | None = None  # what a row must use; to ignore the key would mislead
    is_of_one_text: bool = False  # so it is no flag, and no setting of a pipeline
    other_use: type | tuple[()] = ()  # in a row, a value of this type is not the option

    @property
    def description(self) -> str:
        return self.as_key or self.help

    @property
    def shown_default(self) -> Any:
        return bool(self.default) if self.kind is FLAG else self.default


@cache
def declared(options: type) -> dict[str, Option]:
    return {name: get_args(hint)[1] for name, hint in options.__annotations__.items()}


def checked(options: type[Options], keywords: Row) -> Options:
    """Every option, from `keywords` or by default. None leaves an option as it is."""
    known = declared(options)
    if unknown := sorted(set(keywords) - set(known)):
        raise BadInputError(
            f"There is no option {unknown[0]}. The options are: {', '.join(known)}."
        )
    given = {name: plain(value) for name, value in keywords.items()}
    return cast(Options, _defaults(cast(type, options)) | _changes(known, given))


def overridden(options: type[Options], shared: Options, row: Row) -> Options:
    """With what a row sets for itself. Its other keys are ignored."""
    known = declared(options)
    own = {name: row[name] for name in row if name in known}
    for name in [name for name in own if known[name].is_not_for_rows]:
        value, other = own.pop(name), known[name].in_its_place
        if other and value and isinstance(value, str | list):
            raise BadInputError(f'A row cannot set "{name}". Give "{other}" in its place.')
    return cast(Options, {**shared, **_changes(known, own)}) if own else shared


def passed_on(options: type[Options], theirs: Row, **changes: Any) -> Options:
    """One verb's options as those of another that it calls."""
    shared = {name: theirs[name] for name in declared(options) if name in theirs}
    return cast(Options, _defaults(cast(type, options)) | shared | changes)


def lists_options(function: Function) -> Function:
    """Spell out a function's `**options: Unpack[...]` in its signature and its docstring."""
    signature = inspect.signature(function)
    *own, rest = signature.parameters.values()
    options = declared(get_args(rest.annotation)[0])
    keywords = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option.shown_default)
        for name, option in options.items()
    ]
    lines = "".join(f"\n    {name}: {option.description}" for name, option in options.items())
    function.__doc__ = f"{inspect.getdoc(function)}\n\nOptions:{lines}"
    return with_parameters(function, [*own, *keywords])


def with_parameters(function: Function, parameters: list[inspect.Parameter]) -> Function:
    """Python's `help`, Typer and spaCy all read a function's options from its signature."""
    signature = inspect.signature(function).replace(parameters=parameters)
    function.__signature__ = signature  # type: ignore[attr-defined]
    return function


@cache
def _defaults(options: type) -> dict[str, Any]:
    return {
        name: option.kind.unset if option.default is None else option.default
        for name, option in declared(options).items()
    }


def _changes(known: dict[str, Option], values: Row) -> dict[str, Any]:
    return {
        name: known[name].kind.check(name, value)
        for name, value in values.items()
        if value is not None and not isinstance(value, known[name].other_use)
    }

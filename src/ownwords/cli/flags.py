"""A verb's declared options as the flags of a command."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal

import typer

from ownwords.pipeline.declaration import Option, checked, declared, with_parameters
from ownwords.pipeline.values import FLAG


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Put a flag for each option where the command has its parameter `options`. They are checked
    before it starts, and so before any slow import."""
    own = inspect.signature(command).parameters
    verb = own["options"].annotation
    options = {name: option for name, option in declared(verb).items() if not option.is_of_one_text}

    @wraps(command)
    def checking(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in options}
        for name, value in given.items():
            if isinstance(value, float):  # a typed "nan" is a mistake, and not a missing value
                options[name].kind.check(name, value)
        command(options=checked(verb, given), **arguments)

    flags = [_parameter(verb, name, option) for name, option in options.items()]
    parameters = [
        each.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for name, parameter in own.items()
        for each in (flags if name == "options" else [parameter])
    ]
    checking.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_parameters(checking, parameters)


def flag(verb: type, name: str) -> Any:
    option = declared(verb)[name]
    # A switch that is on by default gets Typer's pair: --guards and --no-guards.
    names = [f"--{name.replace('_', '-')}"] if option.kind is FLAG and not option.default else []
    notes = ["repeatable"] * (option.kind.type == list[str]) + [
        "implies --json"
    ] * option.implies_json
    help = "; ".join([option.help.removesuffix("."), *notes]) + "."
    return typer.Option(*names, metavar=option.metavar, help=help, case_sensitive=False)


def _parameter(verb: type, name: str, option: Option) -> inspect.Parameter:
    choices = None if option.metavar else option.kind.schema.get("enum")
    kind: Any = Literal[choices] if choices else option.kind.type
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=option.shown_default,
        annotation=Annotated[kind, flag(verb, name)],
    )

"""Chat messages: each is a document, and some must stay whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ownwords.errors import BadInputError, InfeasibleError, TooLargeError
from ownwords.pipeline.limits import limits_of
from ownwords.pipeline.options import LONGEST_QUERY
from ownwords.pipeline.request import Request
from ownwords.tasks.summarize.exchanges import Speech
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.summarize.passages import Passage
from ownwords.tasks.summarize.reading import MOST_CHARACTERS, Collection, read
from ownwords.tasks.summarize.result import Part, Summary

Message = Mapping[str, Any]
_WHOLE_ROLES = ("system", "developer", "tool", "function")
_ASKING_ROLES = ("user", "human")
_NO_BUDGET = dict.fromkeys(["words", "rate", "chars", "tokens", "max_sentences"]) | {"exact": False}


@dataclass(frozen=True)
class Chat:
    messages: Sequence[Message]

    @cached_property
    def texts(self) -> list[str]:
        return [_text_of(message.get("content")) for message in self.messages]

    @cached_property
    def fixed(self) -> dict[int, str]:
        """The texts of the messages that stay whole."""
        return {k: text for k, text in enumerate(self.texts) if text.strip() and self._is_whole(k)}

    @property
    def question(self) -> str | None:
        """What the user asked last, if the chat ends on that."""
        if not self.messages or _role(self.messages[-1]) not in _ASKING_ROLES:
            return None
        asked = self.texts[-1].strip()[-LONGEST_QUERY:]
        return asked if any(map(str.isalnum, asked)) else None

    def speeches(self, passages: Sequence[Passage]) -> list[Speech]:
        """What the two sides say to each other, without the talk with tools."""
        own: dict[int, list[Passage]] = {}
        for passage in passages:
            own.setdefault(passage.source, []).append(passage)
        last = len(self.messages) - 1
        return [
            Speech(_role(message), own.get(k, []), k == last and "?" not in self.texts[k])
            for k, message in enumerate(self.messages)
            if _role(message) not in _WHOLE_ROLES and not _calls(message) and self.texts[k].strip()
        ]

    def left_of(self, parts: Sequence[Part]) -> list[dict[str, Any]]:
        texts = {part.document: part.text for part in parts}
        return [
            dict(message) if self._is_whole(k) else {**message, "content": texts[k]}
            for k, message in enumerate(self.messages)
            if self._is_whole(k) or k in texts
        ]

    def _is_whole(self, k: int) -> bool:
        message = self.messages[k]
        is_plain = isinstance(message.get("content"), str) and bool(self.texts[k].strip())
        is_last = k == len(self.messages) - 1
        return is_last or _role(message) in _WHOLE_ROLES or _calls(message) or not is_plain


def read_chat(request: Request[SummarizeOptions]) -> Collection:
    """The budget counts every message, and the passages are those of the ones that may be cut."""
    chat, options = Chat(_checked(request["messages"])), request.options
    if (size := sum(map(len, chat.texts))) > MOST_CHARACTERS:
        raise TooLargeError(
            f"The messages have {size:,} characters, and the limit is {MOST_CHARACTERS:,}."
        )
    # A blank stands in for a fixed message, so that a span to protect still lies within it.
    loose = [" " * len(text) if k in chat.fixed else text for k, text in enumerate(chat.texts)]
    unbounded: Any = options | _NO_BUDGET
    collection = read(replace(request, row={"documents": [*loose, ""]}, options=unbounded))
    spans = tuple((k, 0, len(text)) for k, text in enumerate(chat.texts) if text.strip())
    whole, fixed = "\n\n".join(chat.texts[k] for k, *_ in spans), "\n\n".join(chat.fixed.values())
    limits = (limits_of(whole, options) if whole else []) or [
        replace(own, high=own.high + own.unit.measure(fixed)) for own in collection.limits
    ]
    for limit in limits:
        if (least := limit.unit.measure(fixed)) > limit.high:
            raise InfeasibleError(
                f"The messages that stay whole need at least {least} {limit.unit.name}; "
                f"the budget is {limit.high}.",
                least,
            )
    unchanged = Summary(whole, spans, optimal=True)
    return replace(collection, request=request, unchanged=unchanged, limits=limits, chat=chat)


def _checked(messages: object) -> Sequence[Message]:
    if not isinstance(messages, list | tuple):
        raise BadInputError('"messages" must be a list of objects with a role and a content.')
    for k, message in enumerate(messages):
        if not (isinstance(message, Mapping) and isinstance(message.get("role"), str)):
            raise BadInputError(f'Message {k} must be an object with a "role", such as "user".')
        if not isinstance(message.get("content"), str | list | tuple | None):
            raise BadInputError(f'The "content" of message {k} must be a text or a list of parts.')
    return messages


def _role(message: Message) -> str:
    return str(message["role"]).lower()


def _calls(message: Message) -> bool:
    return bool(message.get("tool_calls") or message.get("function_call"))


def _text_of(content: object) -> str:
    if not isinstance(content, list | tuple):
        return content if isinstance(content, str) else ""
    texts = (part.get("text") if isinstance(part, Mapping) else part for part in content)
    return "\n".join(text for text in texts if isinstance(text, str))

"""The base of every schema, and the field types that they share."""

import re
from functools import cache
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from gunsmith.rules import limits
from gunsmith.rules.problems import InputError, Problem
from gunsmith.rules.spelling import fold, quoted, unknown

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]")
_LINE_BREAK = re.compile(r"\r\n?|\n")
_MOST_UNKNOWN_KEYS = 5


def _printable(text: str) -> str:
    if found := _UNPRINTABLE.search(text):
        raise ValueError(f"Remove the control character U+{ord(found.group()):04X}.")
    return text


def _one_line(value: object) -> object:
    return _LINE_BREAK.sub(" ", value).strip() if isinstance(value, str) else value


def _unix_lines(value: object) -> object:
    return _LINE_BREAK.sub("\n", value).strip() if isinstance(value, str) else value


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"{quoted(value)} is not a whole number.")
    return value.replace("−", "-") if isinstance(value, str) else value


def _filled_list(value: object) -> object:
    entries = re.split(r"[,;\n]", value) if isinstance(value, str) else value
    if isinstance(entries, list):
        return [entry for entry in entries if not isinstance(entry, str) or entry.strip()]
    return entries


ONE_LINE = BeforeValidator(_one_line)
PRINTABLE = AfterValidator(_printable)
NOT_A_FLAG = BeforeValidator(_not_a_flag)
# A list that may also be typed as "one, two".
COMMA_LIST = BeforeValidator(_filled_list)
WITHOUT_REPEATS = AfterValidator(lambda entries: tuple(dict.fromkeys(entries)))

Line = Annotated[str, StringConstraints(max_length=limits.NAME_LENGTH), ONE_LINE, PRINTABLE]
Name = Annotated[
    str, StringConstraints(min_length=1, max_length=limits.NAME_LENGTH), ONE_LINE, PRINTABLE
]
Notes = Annotated[
    str, StringConstraints(max_length=limits.NOTES_LENGTH), BeforeValidator(_unix_lines), PRINTABLE
]
Bonus = Annotated[int, Field(ge=-99, le=99), NOT_A_FLAG]
Count = Annotated[int, Field(ge=0, le=9_999), NOT_A_FLAG]


class Spec(BaseModel):
    """A value as people write it: keys in any case, and null or "" for absent.

    A field's `title` and `description` are its label and help in forms.
    """

    model_config = ConfigDict(
        frozen=True, coerce_numbers_to_str=True, defer_build=True, allow_inf_nan=False
    )

    @classmethod
    def parse(cls, data: object) -> Self:
        """Validate, or raise InputError with every problem."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise InputError.of(error) from None

    def as_data(self) -> dict[str, Any]:
        """The JSON form, which `parse` reads back to an equal value."""
        return self.model_dump(mode="json", exclude_none=True)

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        """A subclass's chance to reshape or refuse the input before its fields are read."""
        return data

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        keys = _keys(cls)
        tidy: dict[str, Any] = {}
        problems = []
        for typed, value in cls.prepare(data).items():
            key = keys.get(typed) or keys.get(fold(str(typed)))
            if value is None or value == "":
                continue
            if key is None:
                problems.append(Problem(str(typed)[:80], unknown("field", str(typed), keys)))
            elif key in tidy:
                problems.append(Problem(key, "This is given twice."))
            else:
                tidy[key] = value
            if len(problems) == _MOST_UNKNOWN_KEYS:
                break
        if problems:
            raise InputError(problems)
        return tidy


@cache
def _keys(spec: type[Spec]) -> dict[str, str]:
    return {spelling: name for name in spec.model_fields for spelling in (name, fold(name))}

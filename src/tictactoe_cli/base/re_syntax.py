"""Rewrites a pattern of `re` for the `regex` package, so that it matches the same text.

The two read some patterns differently: to `regex`, `[[:digit:]]` is a class, `a{e}` is a fuzzy
match, and `\\w` takes accents but not `²`. So `re` parses the pattern, and its tree is written out
again in a form that has one meaning.
"""

import re
from collections.abc import Iterable
from re import _parser  # type: ignore[attr-defined]
from typing import Any

# `regex` builds each repeat that a pattern requires, so a{999999999} would fill the memory.
_MAX_REQUIRED_LENGTH = 100_000
_FLAG_LETTERS = {re.IGNORECASE: "i", re.MULTILINE: "m", re.DOTALL: "s"}
_REPEATS = {"MAX_REPEAT": "", "MIN_REPEAT": "?", "POSSESSIVE_REPEAT": "+"}
_ANCHORS = {"BEGINNING": "^", "END": "$", "BEGINNING_STRING": r"\A", "END_STRING": r"\Z"}
_UNICODE_CLASSES = {"DIGIT": r"\d", "SPACE": r"\s\x1c-\x1f", "WORD": r"\p{L}\p{N}_"}
_ASCII_CLASSES = {"DIGIT": "0-9", "SPACE": r"\t-\r ", "WORD": "0-9A-Za-z_"}


def translated(pattern: str, flags: int) -> str:
    tree = _parser.parse(pattern, flags)
    if tree.getwidth()[0] > _MAX_REQUIRED_LENGTH:
        raise OverflowError
    names = {number: name for name, number in tree.state.groupdict.items()}

    def sequence(nodes: Iterable[tuple[Any, Any]], flags: int) -> str:
        return "".join([node(kind.name, value, flags) for kind, value in nodes])

    def node(kind: str, value: Any, flags: int) -> str:
        match kind, value:
            case "SUBPATTERN", (group, added, removed, inner):
                start = f"?P<{names[group]}>" if group in names else "" if group else "?:"
                kept = flags & ~removed & ~(re.ASCII if added & re.UNICODE else 0)
                return f"({start}{_flags(added, removed)}{sequence(inner, kept | added)})"
            case "BRANCH", (_, branches):
                return f"(?:{'|'.join([sequence(branch, flags) for branch in branches])})"
            case _, (least, most, inner) if kind in _REPEATS:
                most = "" if most == _parser.MAXREPEAT else most
                return f"(?:{sequence(inner, flags)}){{{least},{most}}}{_REPEATS[kind]}"
            case "ATOMIC_GROUP", inner:
                return f"(?>{sequence(inner, flags)})"
            case "ASSERT" | "ASSERT_NOT", (direction, inner):
                sign = "=" if kind == "ASSERT" else "!"
                return f"(?{'<' * (direction < 0)}{sign}{sequence(inner, flags)})"
            case "GROUPREF_EXISTS", (group, yes, no):
                return f"(?({group}){sequence(yes, flags)}|{sequence(no or (), flags)})"
        return _leaf(kind, value, flags)

    # Version 1 has sets within sets. Its full case folding, which `re` lacks, is turned off.
    return f"(?V1)(?-f){_flags(tree.state.flags, 0)}{sequence(tree, tree.state.flags)}"


def _flags(added: int, removed: int) -> str:
    on, off = ("".join(c for f, c in _FLAG_LETTERS.items() if f & its) for its in (added, removed))
    return f"(?{on}{off and '-'}{off})" if on or off else ""


def _leaf(kind: str, value: Any, flags: int) -> str:
    classes = _ASCII_CLASSES if flags & re.ASCII else _UNICODE_CLASSES
    match kind:
        case "LITERAL":
            return rf"\U{value:08x}"
        case "NOT_LITERAL":
            return rf"[^\U{value:08x}]"
        case "RANGE":
            return r"\U{:08x}-\U{:08x}".format(*value)
        case "IN":
            return f"[{''.join([_leaf(part.name, item, flags) for part, item in value])}]"
        case "CATEGORY":
            return f"[{'^' * ('_NOT_' in value.name)}{classes[value.name.rpartition('_')[2]]}]"
        case "GROUPREF":
            return rf"\g<{value}>"
        case "AT" if value.name.endswith("BOUNDARY"):
            word = f"[{classes['WORD']}]"
            edge = f"(?<={word})(?!{word})|(?<!{word})(?={word})"
            return f"(?!{edge})" if "_NON_" in value.name else f"(?:{edge})"
        case "AT":
            return _ANCHORS[value.name.removeprefix("AT_")]
    return {"ANY": ".", "NEGATE": "^", "FAILURE": "(?!)"}[kind]

"""Text that is typed in one place, and the judgement whether it is a password.

Only a terminal that collects a line without echo says for sure that a password is being typed.
`ssh` to another machine, tmux and most prompt libraries take raw keys instead, as editors and
pagers do. There the screen has to tell: a command key does something, and ordinary text appears.
Text that does neither, or that turns into stars, is a password. In doubt, it is one.
"""

import re
from collections.abc import Iterable
from itertools import groupby

from ...frames.key_decoding import ENTER, PASTE_END, PASTE_START, InputEvent, Kind
from .actions import Action, Pause, Press, Send, Type
from .line_editing import edited, is_edit, shows_line, without_erased
from .snapshot import ScreenText
from .strokes import MANY_ROWS, Mode, Stroke

_ENDS_PASSWORD = (*ENTER, "Tab", "Shift+Tab", "Escape", "Up", "Down", "Ctrl+C", "Ctrl+D", "Ctrl+Z")
_ASKS_FOR_PASSWORD = re.compile(
    r"(pass(word|wd|wort|phrase|code)|secret|token|\b(pin|key|otp|code)\b|парол|密码)"
    r".{0,200}[:>›»：] *$",
    re.IGNORECASE,
)
# So many different letters that change little and do not appear are a word, and not commands.
_WORD_AT_PROMPT, _WORD_ELSEWHERE = 3, 5
_MAX_STROKES = 2000


class TypedText:
    """The keys from a first letter up to a key such as Enter, or until the cursor leaves."""

    def __init__(self, start: ScreenText, is_at_shell: bool) -> None:
        self.strokes: list[Stroke] = []
        self.start, self._is_at_shell = start, is_at_shell
        self._asks = bool(_ASKS_FOR_PASSWORD.search(start.prompt)) and not is_at_shell

    @property
    def text(self) -> str:
        return "".join(edited(stroke.input for stroke in self.strokes))

    def goes_on(self, input: InputEvent, before: ScreenText, now: ScreenText) -> bool:
        """Whether `input` belongs to it. `before` is the screen at the key before."""
        last = self.strokes[-1]
        if not (input.is_text or is_edit(input)):
            is_end = input.name in _ENDS_PASSWORD or input.is_click
            return not is_end and self.is_password(now)
        if last.mode.hides_line or last.stars or (self._asks and last.is_like_typing):
            return True
        if len(self.strokes) >= _MAX_STROKES:
            return self.is_password(now)
        if self._is_at_shell or last.mode is Mode.ECHO:  # nobody gets this line before its end
            return True
        if last.is_amid_output:
            return True
        has_changed_much = len(now.changed_rows(before)) >= MANY_ROWS
        if now.shows_cursor:
            has_left = now.y != self.start.y or now.x < self.start.x
            has_left |= has_changed_much and not now.left.startswith(self.start.left)
        else:
            has_left = has_changed_much
        return not has_left or self.is_password(now)

    @property
    def is_surely_password(self) -> bool:
        texts = self._texts
        typed_stars = sum(stroke.input.value.count("*") for stroke in texts)
        return any(s.mode.hides_line or s.stars > max(typed_stars, 1) for s in texts)

    def is_password(self, now: ScreenText, ending: str = "") -> bool:
        """`ending` is the name of the key that ends it."""
        if self.is_surely_password:
            return True
        if self._is_at_shell or not self._unshown or self._is_on(now):
            return False
        return (
            self._was_pasted()
            or self._was_asked_for()
            or (ending in ENTER and self._is_silent_line())
            or self._is_word_at_prompt()
            or self._has_idle_word()
        )

    @property
    def _texts(self) -> list[Stroke]:
        return [stroke for stroke in self.strokes if stroke.input.is_text]

    @property
    def _unshown(self) -> list[Stroke]:
        return [stroke for stroke in self._texts if not stroke.is_shown]

    @property
    def _is_at_prompt(self) -> bool:
        return bool(self.start.prompt) and self.start.shows_cursor

    def _was_pasted(self) -> bool:
        """Nobody pastes command keys."""
        return any(stroke.input.kind is Kind.PASTE for stroke in self._unshown)

    def _was_asked_for(self) -> bool:
        """One key that changes much may answer a question about a password, with yes or no."""
        return self._asks and (len(self.text) > 1 or any(s.is_like_typing for s in self._unshown))

    def _is_silent_line(self) -> bool:
        """On a full screen without a prompt, one key may be a command that had nothing to do."""
        if not all(stroke.is_silent for stroke in self._texts):
            return False
        is_in_line = self.start.shows_cursor and not self.start.is_full_screen
        return self._is_at_prompt or is_in_line or len(_letters(self._unshown)) > 1

    def _is_word_at_prompt(self) -> bool:
        silent = _letters(stroke for stroke in self._unshown if stroke.is_silent) - {" "}
        typed = _letters(stroke for stroke in self._unshown if stroke.is_like_typing) - {" "}
        return self._is_at_prompt and (len(silent) > 1 or len(typed) >= _WORD_AT_PROMPT)

    def _has_idle_word(self) -> bool:
        stretches = (group for is_idle, group in groupby(self._texts, _did_little) if is_idle)
        return any(len(_letters(stretch)) >= _WORD_ELSEWHERE for stretch in stretches)

    def _is_on(self, screen: ScreenText) -> bool:
        """Whether the whole text shows, however late the single letters came."""
        left, right = edited(stroke.input for stroke in self.strokes)
        return bool(left + right) and shows_line(screen, self.start.left + left, right)

    def actions(self, now: ScreenText, ending: str) -> list[Action]:
        """Those of text that is no password."""
        left, right = edited(stroke.input for stroke in self.strokes)
        is_line = not self.start.is_full_screen and (left + right).isprintable()
        # Ctrl+Y would bring back what was erased.
        is_whole = ending in ENTER or not (right or ending == "Ctrl+Y")
        # A shell may suggest more after the cursor. Elsewhere that is text, such as a bracket.
        is_whole &= self._is_at_shell or bool(right) or now.right == self.start.right
        is_whole &= not any(stroke.resizes for stroke in self.strokes[1:])
        was_seen = any(stroke.is_shown for stroke in self.strokes) or self._is_on(now)
        if is_line and is_whole and was_seen and shows_line(now, self.start.left + left, right):
            return [*self.strokes[0].lead, Type(left + right)]
        actions: list[Action] = []
        for stroke in without_erased(self.strokes):
            is_fluent = bool(actions) and (stroke.is_shown or self._is_at_shell)
            is_fluent &= not stroke.resizes
            actions += [a for a in stroke.lead if not (is_fluent and isinstance(a, Pause))]
            if stroke.input.kind is Kind.TEXT:
                actions.append(Type(stroke.input.value, stroke.is_shown))
            else:
                actions.append(action_of(stroke.input))
        return actions


def _letters(strokes: Iterable[Stroke]) -> set[str]:
    return {char for stroke in strokes for char in stroke.input.value}


def _did_little(stroke: Stroke) -> bool:
    is_idle = stroke.is_amid_output or (stroke.is_like_typing and not stroke.acted_at_cursor)
    return is_idle and not stroke.is_shown


def action_of(input: InputEvent) -> Action:
    """Of any input but text. A paste stays one, or an editor would obey its letters."""
    if input.kind is Kind.PASTE:
        return Send(PASTE_START + input.value + PASTE_END)
    return Press(input.name) if input.name else Send(input.value, input.kind is Kind.DRAG)

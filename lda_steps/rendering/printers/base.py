"""What a layout can ask of any printer."""

from abc import ABC, abstractmethod

from lda_steps.formula.boxes import Box
from lda_steps.output import Output
from lda_steps.rendering.characters import stand_in
from lda_steps.rendering.document import Code, Inline, Phrase, Raw, Strong

_CHARACTERS_NAMED = 8


class Printer(ABC):
    """Prints the parts of one document. Methods that layouts call return `Written` text."""

    shown_plots = "all"
    lack = ""  # Ends the sentence "These characters ...", for those that got a stand-in.

    def __init__(self, output: Output) -> None:
        self.output = output
        self.files: dict[str, str] = {}
        self.missing: set[str] = set()

    @abstractmethod
    def text(self, text: str) -> str:
        """The text, escaped so that it stays text."""

    @abstractmethod
    def code(self, text: str) -> str: ...

    @abstractmethod
    def strong(self, printed: str) -> str: ...

    @abstractmethod
    def math(self, box: Box) -> str:
        """Mathematics within a sentence."""

    def phrase(self, phrase: Phrase) -> str:
        return "".join(map(self._inline, phrase))

    def write(self, value: Phrase | str | float) -> str:
        """Any value that a layout prints."""
        if isinstance(value, tuple):
            return self.phrase(value)
        if isinstance(value, str):
            return self.text(value)
        return f"{round(value, 2) + 0:g}"

    def finish(self, source: str) -> str | bytes:
        """The document, from what the layout wrote."""
        return source.strip("\n") + "\n"

    def substitute(self, character: str) -> str:
        """A stand-in for a character that the format cannot show; the user is told."""
        self.missing.add(character)
        return stand_in(character)

    def warnings(self) -> tuple[str, ...]:
        if not self.missing:
            return ()
        named = [f"U+{ord(character):04X}" for character in sorted(self.missing)]
        rest = len(named) - _CHARACTERS_NAMED
        listing = ", ".join(named[:_CHARACTERS_NAMED]) + (f" and {rest} more" if rest > 0 else "")
        return (f"Some characters ({listing}) {self.lack}.",)

    def _inline(self, inline: Inline) -> str:
        match inline:
            case str():
                return self.text(inline)
            case Code(text):
                return self.code(text)
            case Strong(content):
                return self.strong(self.phrase(content))
            case Raw(source):
                return source
        return self.math(inline)

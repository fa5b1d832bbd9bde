"""The one error that users see."""


class InputError(ValueError):
    """The input or the settings cannot be used. The message gives the place, the cause and the mend."""

    def __init__(self, cause: str, *, place: str = "", mend: str = "") -> None:
        self.cause, self.place, self.mend = cause, place, mend
        super().__init__(" ".join(filter(None, [place and f"{place}:", f"{cause}.", mend and f"{mend}."])))

    def within(self, outer_place: str) -> "InputError":
        """The same error, with the file or the option that it arose in put first."""
        place = ", ".join(filter(None, [outer_place, self.place]))
        return InputError(self.cause, place=place, mend=self.mend)

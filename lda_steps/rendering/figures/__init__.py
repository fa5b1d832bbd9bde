"""Figures."""


class Figures:
    def __init__(self, shown: str, read: object) -> None:
        self.shown, self.read = shown, read

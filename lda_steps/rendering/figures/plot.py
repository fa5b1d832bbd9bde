"""What a figure shows."""


class Plot:
    pass

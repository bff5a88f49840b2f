from collections.abc import Iterable


class Error(Exception):
    """A request, map or dataset that cannot be used. Its text names the cause.

    Attributes:
        code: "InvalidOptions", "InvalidValue", "NoSegment" or "TooBig", as over HTTP; "BadInput" for a map or profile
            file; "BadDataset"; or "Io". Later releases may add codes.
        points: For "NoSegment", the index of each coordinate that found no road.
    """

    __module__ = "waymark"

    def __init__(self, message: str, code: str = "InvalidOptions", points: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.points = list(points)
        if code == "NoSegment":
            self.add_note("Does the longitude come first? `radiuses` or `radius` says how far a road may be.")

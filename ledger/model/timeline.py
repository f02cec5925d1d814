"""The clock and the sessions. Every date and session number that the ledger gives is read off this."""

from ledger.model.records import Record

# Earlier than any date that can be typed, so that `init` may start the clock anywhere.
_DAWN_OF_TIME = -(2**60)


class Timeline(Record):
    """Where the story stands. The clock never runs backward."""

    now: int = _DAWN_OF_TIME
    span_start: int | None = None  # where the coming `time advance` starts, once an entry is inside it
    session: int = 0  # the latest to have started
    in_session: bool = False

    def asked(self, pin: int | None, span: int | None) -> int:
        """The moment that an entry asks for, which is before `now` if it would turn time back."""
        if span is None:
            return self.now if pin is None else pin
        start = pin if pin is not None else self.span_start
        return (self.now if start is None else start) + span

    def would_run_backward(self, pin: int | None, span: int | None) -> bool:
        # A pinned `time advance` may start before the entries inside it, but not before any other.
        reached = self.now if span is None or self.span_start is None else self.span_start
        return self.asked(pin, span) < self.now or (pin is not None and pin < reached)

    def move(self, pin: int | None, span: int | None, inside: bool) -> None:
        moment = self.asked(pin, span)
        if not inside:
            self.span_start = None if pin is not None or span is not None else self.span_start
        elif self.span_start is None:
            self.span_start = self.now
        self.now = max(self.now, moment)

    def start_session(self) -> None:
        self.session += 1
        self.in_session = True

    def end_session(self) -> None:
        self.in_session = False

    @property
    def under_way(self) -> int | None:
        """The session that is being played."""
        return self.session if self.in_session else None

    def session_of_entry(self, was_under_way: int | None) -> int | None:
        """The session of the entry just applied. One that ends a session belongs to it."""
        return self.session if self.in_session else was_under_way

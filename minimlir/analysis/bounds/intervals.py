"""The first stage of the analysis: a range for each variable, and for the sums that statements bound."""

from __future__ import annotations

from minimlir.analysis.bounds.linear import Linear, Span, Terms


class Intervals:
    def __init__(self) -> None:
        self.variable_spans: list[Span] = []
        self.direction_spans: dict[Terms, Span] = {}

    def variable(self, low: int, high: int) -> Linear:
        self.variable_spans.append((low, high))
        return Linear(0, ((len(self.variable_spans) - 1, 1),))

    def span(self, form: Linear) -> Span:
        low = high = 0
        for variable, weight in form.terms:
            least, most = self.variable_spans[variable]
            if weight == 1:
                low, high = low + least, high + most
            elif weight == -1:
                low, high = low - most, high - least
            else:
                low += weight * (least if weight > 0 else most)
                high += weight * (most if weight > 0 else least)
        if len(form.terms) > 1 and self.direction_spans:
            direction, scale = form.direction()
            if (known := self.direction_spans.get(direction)) is not None:
                first, last = known[0] * scale, known[1] * scale
                low, high = max(low, first if scale > 0 else last), min(high, last if scale > 0 else first)
        return low + form.offset, high + form.offset

    def narrow(self, statement: Linear) -> None:
        """Tells the intervals alone of a statement. Dividing by the common factor rounds it inwards."""
        if not statement.terms:
            return
        direction, scale = statement.direction()
        low, high = self.span(Linear(0, direction))
        if scale > 0:
            low = max(low, -(statement.offset // scale))
        else:
            high = min(high, statement.offset // -scale)
        if len(direction) == 1:
            self.variable_spans[direction[0][0]] = low, high
        else:
            self.direction_spans[direction] = low, high

    def product_span(self, first: Linear, second: Linear) -> Span:
        (low, high), (least, most) = self.span(first), self.span(second)
        corners = [low * least, low * most, high * least, high * most]
        return min(corners), max(corners)

"""Statements about integer variables, and what follows from them. Nothing here knows of ops.

Each statement narrows an interval. Most questions end there, or at a sample that refutes them. The rest
go to elimination, with only the statements that are linked to the question by their variables.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd
from operator import floordiv, mul
from typing import Final

from minimlir.analysis.bounds.elimination import Problem, Row, Search, is_impossible, value_at
from minimlir.analysis.bounds.intervals import Intervals
from minimlir.analysis.bounds.linear import Case, Clause, Linear, denial
from minimlir.analysis.bounds.samples import Recipe, Samples

MAX_VARIABLES = 32
"""A question that is linked to more variables than this stays open."""

_FAR: Final = 1 << 32


class System(Intervals):
    def __init__(self) -> None:
        super().__init__()
        self.clauses: list[Clause] = []
        self.products: list[tuple[Linear, Linear, Linear]] = []
        # The variables that stand for one thing however often it comes up.
        self.shared: dict[object, Linear] = {}
        self.samples = Samples()

    # Stating.

    def variable(self, low: int, high: int, recipe: Recipe | None = None) -> Linear:
        """A new variable. Only the intervals know of its span."""
        if recipe is not None:
            self.samples.recipes[len(self.variable_spans)] = recipe
        return super().variable(low, high)

    def assume(self, *statements: Linear) -> None:
        for statement in statements:
            self.narrow(statement)
            if statement.terms:
                self.clauses.append([(statement,)])

    def assume_any(self, clause: Clause) -> None:
        cases = self._open_cases(clause)
        if len(cases) == 1:
            self.assume(*cases[0])
        else:
            self.clauses.append(cases)

    def bounded(self, low: int, high: int, recipe: Recipe | None = None) -> Linear:
        """A new variable whose span proofs know of too, but for an end that is too far out to matter."""
        form = self.variable(low, high, recipe)
        if low >= -_FAR:
            self.clauses.append([(form >= low,)])
        if high <= _FAR:
            self.clauses.append([(form <= high,)])
        return form

    def extremum(self, forms: Sequence[Linear], sign: int) -> Linear:
        """The least (`sign` 1) or the greatest (-1)."""
        if len(forms) == 1:
            return forms[0]
        signed = [form * sign for form in forms]
        low, high = self.span(signed[0])
        for form in signed[1:]:
            ends = self.span(form)
            low, high = min(low, ends[0]), min(high, ends[1])
        least = self.variable(low, high, (min, signed))
        for form in signed:
            self.assume(form - least)
        self.assume_any([(least - form,) for form in signed])
        return least * sign

    def product(self, first: Linear, second: Linear) -> Linear:
        if not first.terms or not second.terms:
            return first * second.offset if first.terms else second * first.offset
        key = "product", frozenset([first.key, second.key])
        if key not in self.shared:
            self.shared[key] = self.bounded(*self.product_span(first, second), (mul, [first, second]))
            self.products.append((self.shared[key], first, second))
        return self.shared[key]

    def quotient(self, dividend: Linear, divisor: Linear) -> Linear:
        """Rounded down. Nothing is known of it where the divisor is not positive."""
        if not divisor.terms and divisor.offset > 0:
            return self._quotient_by_number(dividend, divisor.offset)
        key = "quotient", dividend.key, divisor.key
        if key not in self.shared:
            least, most = self.span(divisor)
            divisors = (-1, 1) if least < 0 else (max(least, 1), max(most, 1))
            corners = [end // by for end in self.span(dividend) for by in divisors]
            recipe: Recipe = lambda a, b: a // (b or 1), [dividend, divisor]
            result = self.shared[key] = self.bounded(min(corners), max(corners), recipe)
            rest = dividend - self.product(result, divisor)
            self.assume_any([(divisor <= 0,), (rest >= 0, rest < divisor)])
        return self.shared[key]

    def quotient_rounded_up(self, dividend: Linear, divisor: Linear) -> Linear:
        return self.quotient(dividend * -1, divisor) * -1

    def remainder(self, dividend: Linear, divisor: Linear) -> Linear:
        return dividend - self.product(self.quotient(dividend, divisor), divisor)

    def _quotient_by_number(self, dividend: Linear, divisor: int) -> Linear:
        whole = Linear(
            dividend.offset // divisor,
            tuple(
                [(variable, weight // divisor) for variable, weight in dividend.terms if not weight % divisor]
            ),
        )
        rest = dividend - whole * divisor
        low, high = self.span(rest)
        if low // divisor == high // divisor:
            return whole + low // divisor
        common = gcd(divisor, *[weight for _, weight in rest.terms])
        terms = tuple([(variable, weight // common) for variable, weight in rest.terms])
        key = "quotient", (terms, rest.offset // common), divisor // common
        if key not in self.shared:
            recipe = floordiv, [rest, Linear(divisor)]
            result = self.shared[key] = self.variable(low // divisor, high // divisor, recipe)
            self.assume(result * divisor <= rest, rest < result * divisor + divisor)
        return whole + self.shared[key]

    # Asking.

    def excludes(self, clause: Clause) -> bool:
        """Whether it is certain that no case holds."""
        cases = self._open_cases(clause)
        if not cases:
            return True
        if self.samples.find(cases, self.clauses, self.variable_spans) is not None:
            return False
        posed = self._posed(cases)
        return posed is not None and is_impossible(posed[0])

    def proves(self, *statements: Linear) -> bool:
        return self.excludes(denial(statements))

    def is_multiple(self, form: Linear, unit: Linear) -> bool:
        """Whether the form is made of products with `unit`, and of `unit` itself some number of times."""
        multiples = variables_of(
            [(product,) for product, first, second in self.products if unit.key in (first.key, second.key)]
        )
        rest = Linear(form.offset, tuple([term for term in form.terms if term[0] not in multiples]))
        times = rest.terms[0][1] // unit.terms[0][1] if rest.terms else 0
        return rest.key == (unit * times).key

    def fixed_quotient(self, dividend: Linear, divisor: Linear) -> int | None:
        """The quotient, rounded down, if the divisor is positive and the quotient always the same."""
        if divisor.terms:
            guesses = [0, -1]
        elif divisor.offset > 0:
            low, high = [end // divisor.offset for end in self.span(dividend)]
            guesses = [low if low == high else self._example(dividend) // divisor.offset]
        else:
            return None
        for guess in guesses:
            if self.proves(dividend >= divisor * guess, dividend < divisor * (guess + 1)):
                return guess
        return None

    def _example(self, form: Linear) -> int:
        """A guess at a value that it takes."""
        if sample := self.samples.find([()], self.clauses, self.variable_spans):
            return form.at(sample)
        low, _ = self.span(form)
        posed = self._posed([(form >= low,)])
        point = None if posed is None else Search(posed[0]).example()
        return low if posed is None or point is None else value_at(_row(form, posed[1]), point)

    def _open_cases(self, clause: Clause) -> list[Case]:
        return [case for case in clause if self._is_open(case)]

    def _is_open(self, case: Case) -> bool:
        for statement in case:  # noqa: SIM110 (hot)
            if self.span(statement)[1] < 0:
                return False
        return True

    def linked(self, clause: Clause) -> set[int]:
        """The variables of a clause, and all that a chain of statements ties to them."""
        found = variables_of(clause)
        products: list[Clause] = [[forms] for forms in self.products]
        apart = self.clauses + products
        count = 0
        while len(found) > count:
            count, pending, apart = len(found), apart, []
            for other in pending:
                if _mentions(other, found):
                    found.update(variables_of(other))
                else:
                    apart.append(other)
        return found

    def _posed(self, question: Clause) -> tuple[Problem, dict[int, int]] | None:
        """The problem of making the question hold, and the column that each variable has in it."""
        linked = self.linked(question)
        if not 0 < len(linked) <= MAX_VARIABLES:
            return None
        columns = {variable: column for column, variable in enumerate(sorted(linked))}
        clauses = [
            tuple([tuple([_row(statement, columns) for statement in case]) for case in clause])
            for clause in [question, *self.clauses]
            if _mentions(clause, linked)
        ]
        products = [
            (_row(result, columns), _row(first, columns), _row(second, columns))
            for result, first, second in self.products
            if result.terms[0][0] in linked
        ]
        return Problem(len(columns), tuple(clauses), tuple(products)), columns


def _mentions(clause: Clause, variables: set[int]) -> bool:
    for case in clause:
        for form in case:
            for variable, _ in form.terms:
                if variable in variables:
                    return True
    return False


def variables_of(cases: Clause) -> set[int]:
    return {variable for case in cases for form in case for variable, _ in form.terms}


def _row(form: Linear, columns: dict[int, int]) -> Row:
    row = [0] * len(columns)
    row.append(form.offset)
    for variable, weight in form.terms:
        row[columns[variable]] = weight
    return tuple(row)

"""The last resort: z3, for the problems that elimination leaves open."""

from __future__ import annotations

from typing import Any

import z3

from minimlir.analysis.bounds.elimination import Problem, Row

RESOURCE_LIMIT = 50_000
"""z3 counts its own steps, so the answer does not depend on the speed or the load of the machine."""


def is_impossible(problem: Problem) -> bool:
    # In a context of its own, the answer does not depend on earlier questions or on other threads.
    context = z3.Context()
    variables = [z3.Int(f"x{column}", context) for column in range(problem.width)]

    def total(row: Row) -> Any:
        terms = [weight * variable for weight, variable in zip(row, variables) if weight]
        return z3.Sum(z3.IntVal(row[-1], context), *terms)

    solver = z3.SimpleSolver(context)
    # The complete procedure for real polynomials can run for long between two counted steps.
    solver.set("rlimit", RESOURCE_LIMIT, "arith.nl.nra", False)
    for clause in problem.clauses:
        solver.add(z3.Or(*[z3.And(*[total(row) >= 0 for row in case], context) for case in clause], context))
    for result, first, second in problem.products:
        solver.add(total(result) == total(first) * total(second))
    return bool(solver.check() == z3.unsat)

"""The analysis and its rules against brute force: random loop nests are run for all small arguments."""

import itertools
import operator
import random
from collections import defaultdict

import pytest

import minimlir
from minimlir.analysis.bounds import facts_at
from minimlir.ir import constant_int
from minimlir.ir.affine import wrap64

ARGUMENTS = list(itertools.product([-3, 0, 1, 2, 5, 8], repeat=2))
RELATIONS = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
HUGE = 2**63 - 2


def unsigned(number):
    return number % 2**64


def compare(predicate, a, b):
    read = unsigned if predicate[0] == "u" else int
    return getattr(operator, predicate[-2:])(read(a), read(b))


def towards_zero(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


ARITHMETIC = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "andi": operator.and_,
    "minsi": min,
    "maxsi": max,
    "minui": lambda a, b: min(a, b, key=unsigned),
    "maxui": lambda a, b: max(a, b, key=unsigned),
    "divsi": towards_zero,
    "divui": lambda a, b: unsigned(a) // unsigned(b),
    "floordivsi": operator.floordiv,
    "ceildivsi": lambda a, b: -(-a // b),
    "ceildivui": lambda a, b: -(-unsigned(a) // unsigned(b)),
    "remsi": lambda a, b: a - b * towards_zero(a, b),
    "remui": lambda a, b: unsigned(a) % unsigned(b),
}


class Nest:
    """A random function of two indices. A `closed` one ignores them, and is affine throughout."""

    def __init__(self, seed, closed=False):
        self.rng, self.closed = random.Random(seed), closed
        self.names = (f"%v{number}" for number in itertools.count())
        self.lines = [f"%c{n} = arith.constant {n} : index" for n in (-2, 0, 1, 2, 3, 4, 8, HUGE)]
        self.lines.append("%true = arith.constant true")
        self.constants = ["%c-2", "%c0", "%c1", "%c2", "%c3", "%c4", "%c8"]
        start = ["%c3"] if closed else ["%a", "%b"]
        self.block(start, start, 2 if closed else 3)
        self.text = "\n".join(["func.func @f(%a: index, %b: index) {", *self.lines, "return", "}"])

    def pick(self, values):
        return self.rng.choice(values[-3:] if self.rng.random() < 0.7 else values)

    def operand(self, values):
        return self.pick(values) if self.rng.random() < 0.5 else self.rng.choice(self.constants)

    def expr(self):
        rng = self.rng
        linear = f"d0 * {rng.choice([0, 1, 1, 1, -1, 2, 4])} + d1 * {rng.choice([0, 0, 1, -1])}"
        linear += f" + {rng.randint(-3, 8)}"
        if rng.random() < 0.7:
            return linear
        return f"({linear}) {rng.choice(['mod', 'floordiv', 'ceildiv'])} {rng.choice([2, 3, 4, 8, 16])}"

    def applied(self, values, count, is_set=False):
        results = [self.expr() + self.rng.choice([" >= 0", " >= 0", " == 0"]) * is_set for _ in range(count)]
        head = "affine_set<(d0, d1) :" if is_set else "affine_map<(d0, d1) ->"
        return f"{head} ({', '.join(results)})>({self.pick(values)}, {self.pick(values)})"

    def define(self, text):
        name = next(self.names)
        self.lines.append(f"{name} = {text}")
        return name

    def condition(self, values):
        rng = self.rng
        if rng.random() < 0.7:
            operands = f"{self.pick(values)}, {self.operand(values)}"
            return self.define(f"arith.cmpi {rng.choice(RELATIONS)}, {operands} : index")
        kind = rng.choice(["andi", "ori", "xori"])
        other = "%true" if kind == "xori" else self.condition(values)
        return self.define(f"arith.{kind} {self.condition(values)}, {other} : i1")

    def value(self, dims, values):
        rng = self.rng
        kind = rng.choice(["apply", "min", "max", *([] if self.closed else ["arith", "arith", "digits"])])
        if kind == "apply":
            dims.append(self.define(f"affine.apply {self.applied(dims, 1)}"))
            values.append(dims[-1])
        elif kind == "arith":
            other = f"%c{HUGE}" if rng.random() < 0.1 else self.operand(values)
            values.append(
                self.define(f"arith.{rng.choice([*ARITHMETIC])} {self.pick(values)}, {other} : index")
            )
        elif kind == "digits":
            name, basis = next(self.names), rng.choice(["3", "4", "16, 2", self.pick(values)])
            self.lines.append(f"{name}:2 = affine.delinearize_index {self.pick(values)} into ({basis})")
            self.lines.append(": index, index")
            values += [f"{name}#0", f"{name}#1"]
        else:
            values.append(self.define(f"affine.{kind} {self.applied(values, rng.randint(2, 3))}"))

    def block(self, dims, values, depth):
        """Only `dims` may be the inputs of affine loops and conditions."""
        rng, dims, values = self.rng, list(dims), list(values)
        for _ in range(rng.randint(0, 2)):
            self.value(dims, values)
        self.lines.append(f'"test.probe"({self.pick(values)}, {self.operand(values)}) : (index, index) -> ()')
        if not depth:
            return
        kind = rng.choice(["for", "for", "if", *([] if self.closed else ["scf.for", "scf.for", "scf.if"])])
        counter = [next(self.names)] if kind.endswith("for") else []
        if kind == "for":
            lower = rng.choice(["0", f"max {self.applied(dims, rng.randint(1, 2))}"])
            upper = rng.choice(["8", f"min {self.applied(dims, rng.randint(1, 2))}"])
            self.lines.append(f"affine.for {counter[0]} = {lower} to {upper} step {rng.randint(1, 4)} {{")
            dims += counter
        elif kind == "scf.for":
            step = rng.choice(["%c1", "%c2", "%c4", self.pick(values)])
            self.lines.append(
                f"scf.for {counter[0]} = {self.operand(values)} to {self.pick(values)} step {step} {{"
            )
        elif kind == "if":
            self.lines.append(f"affine.if {self.applied(dims, rng.randint(1, 2), is_set=True)} {{")
        else:
            self.lines.append(f"scf.if {self.condition(values)} {{")
        self.block(dims, values + counter, depth - 1)
        if not counter:
            self.lines.append("} else {")
            self.block(dims, values, depth - 1)
        self.lines.append("}")


class Undefined(Exception):
    """The run has no meaning, or is too long to be worth it."""


def require(condition):
    if not condition:
        raise Undefined


def results(map, inputs, known):
    numbers = [known[value] for value in inputs]
    require(
        all(
            abs(numbers[at]) < 2**40 for at in [*map.used_dims, *[map.num_dims + s for s in map.used_symbols]]
        )
    )
    return map.evaluate(numbers)


def evaluate(op, known):
    dialect, name = op.name.split(".")
    numbers = [known[value] for value in op.operands]
    if dialect == "affine" and name in ("apply", "min", "max"):
        return [(max if name == "max" else min)(results(op.map, op.operands, known))]
    if name == "delinearize_index":
        *outer, inner = [known.get(bound, bound) for bound in op.basis]
        require(inner > 0 and (not outer or numbers[0] < outer[0] * inner))
        return divmod(numbers[0], inner)
    if name == "constant":
        return [constant_int(op.results[0])]
    if name == "cmpi":
        return [-compare(op.predicate, *numbers)]
    require(numbers[1] or not ("div" in name or "rem" in name))
    return [wrap64({**ARITHMETIC, "ori": operator.or_, "xori": operator.xor}[name](*numbers))]


def run(region, known, trace):
    for op in region.entry.ops[:-1] if region.blocks else ():
        if op.name == "test.probe":
            trace.append((op, tuple([known[value] for value in op.operands])))
        elif op.name in ("affine.for", "scf.for"):
            if op.name == "scf.for":
                start, end, step = [known[value] for value in op.operands]
            else:
                start, end, step = max(results(*op.lower, known)), min(results(*op.upper, known)), op.step
            require(step > 0 and end - start < 40)
            for known[op.body.arguments[0]] in range(start, end, step):
                run(op.body, known, trace)
        elif op.name == "affine.if":
            results(op.condition.as_map, op.operands, known)
            run(op.regions[not op.condition.contains([known[value] for value in op.operands])], known, trace)
        elif op.name == "scf.if":
            run(op.regions[not known[op.condition]], known, trace)
        else:
            known.update(zip(op.results, evaluate(op, known)))


def traces(module, arguments=ARGUMENTS):
    """What the probes see, for each list of arguments for which the run is defined."""
    body, found = module.regions[0].entry.first_op.regions[0], {}
    for numbers in arguments:
        trace = []
        try:
            run(body, dict(zip(body.arguments, numbers)), trace)
        except Undefined:
            continue
        found[numbers] = trace
    return found


def sightings(found):
    pairs = defaultdict(set)
    for probe, pair in itertools.chain(*found.values()):
        pairs[probe].add(pair)
    return pairs.items()


def parse(nest):
    return minimlir.parse(nest.text, allow_unregistered=True)


@pytest.mark.parametrize("batch", range(3))
def test_what_is_proved_holds_in_every_run(batch):
    decided = 0
    for seed in range(batch * 30, batch * 30 + 30):
        nest = Nest(seed)
        for probe, pairs in sightings(traces(parse(nest))):
            for predicate in "eq", "sle", "slt", "ult":
                outcome = facts_at(probe).compare(predicate, *probe.operands)
                if outcome is not None:
                    decided += 1
                    assert {compare(predicate, *pair) for pair in pairs} == {outcome}, nest.text
    assert decided > 50


@pytest.mark.parametrize("batch", range(2))
def test_the_exact_range_is_found_where_all_is_affine(batch):
    for seed in range(batch * 40, batch * 40 + 40):
        nest = Nest(seed, closed=True)
        for probe, pairs in sightings(traces(parse(nest), [(0, 0)])):
            facts, gaps = facts_at(probe), [a - b for a, b in pairs]
            gap = facts.of(probe.operands[0]) - facts.of(probe.operands[1])
            assert facts.proves(gap >= min(gaps), gap <= max(gaps)), nest.text
            assert not facts.proves(gap > min(gaps)) and not facts.proves(gap < max(gaps)), nest.text


@pytest.mark.parametrize("batch", range(3))
def test_the_rules_change_no_run(batch):
    fired = 0
    for seed in range(1000 + batch * 30, 1000 + batch * 30 + 30):
        nest = Nest(seed)
        module = parse(nest)
        before = traces(module)
        report = minimlir.canonicalize(module)
        fired += sum(count for name, count in report.fired.items() if name.endswith("by-bounds"))
        after = traces(module, before)
        for numbers, trace in before.items():
            assert [pair for _, pair in after[numbers]] == [pair for _, pair in trace], nest.text
        assert not minimlir.canonicalize(module).fired, nest.text
    assert fired > 15

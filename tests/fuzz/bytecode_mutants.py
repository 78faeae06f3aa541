"""Damaged bytecode, and what must hold for any bytes."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import minimlir

EVERYTHING = Path(__file__).parents[1] / "bytecode/everything.mlir"
HEADER_SIZE = len(b"ML\xefR")


def encoded(texts):
    """Each valid text as minimlir writes it, and as each mlir-opt at hand does, which encodes properties."""
    found = []
    for text in texts:
        with suppress(minimlir.IRError):
            found.append(minimlir.to_bytecode(minimlir.parse(text)))
    for tool in filter(shutil.which, ["mlir-opt-22", "mlir-opt-19"]):
        command = [tool, "--allow-unregistered-dialect", "--split-input-file", "--emit-bytecode"]
        done = subprocess.run(command, input="\n// -----\n".join(texts).encode(), capture_output=True)
        found += [part for part in done.stdout.split(b"// -----\n") if part]
    return found


def mutate(data, random):
    """Most changes keep the length, as any other is caught by the sizes of the sections."""
    changed = bytearray(data)
    for _ in range(random.choice([1, 1, 2, 4])):
        at, choice = random.randrange(HEADER_SIZE, len(changed)), random.random()
        if choice < 0.4:  # A small number becomes its neighbour.
            changed[at] = (changed[at] + random.choice([-4, -2, 2, 4])) % 256
        elif choice < 0.7:
            changed[at] = random.choice(data)
        elif choice < 0.9:
            changed[at] ^= 1 << random.randrange(8)
        else:
            changed[at : at + random.randint(1, 9)] = random.choice([b"\1", b"\0" + b"\xff" * 8])
    return bytes(changed)


def check(data):
    """Whether `data` is accepted. A refusal has a place, and a module can be printed and written again."""
    try:
        module = minimlir.parse(data)
    except minimlir.IRError as error:
        assert error.location is not None, str(error)
        return False
    text = minimlir.to_text(module, locations=True)
    try:
        written = minimlir.to_bytecode(module)
    except minimlir.IRError as error:
        assert "alignment" in error.message
        return True
    assert minimlir.to_text(minimlir.parse(written), locations=True) == text
    return True

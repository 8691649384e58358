"""Has Numba compile the bots' own source, and lays their dataclasses out as the records that it works on.

The bots read `sight.us.sizes[rank]` alike from a dataclass and from a record, so they need not know of Numba.
"""

import hashlib
import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import numpy as np

from games.bots import (
    american,
    endgame,
    features,
    going_out,
    habits,
    limits,
    manners,
    memory,
    openings,
    options,
    ranks,
    sight,
    situation,
    styles,
)
from training import deal, kernels, open_hands, practice, simulator

BUILD = Path(__file__).parent / "build"
BOTS = (sight, limits, american, going_out, openings, options, endgame, manners, styles, habits, memory)
COMPILED = (*BOTS, situation, ranks, features, deal, simulator, practice, open_hands, kernels)


class Kernels(NamedTuple):
    duel: Callable[..., float]
    step: Callable[..., None]


def fingerprint() -> str:
    """Of the source that decides how the practice tables play."""
    return hashlib.sha256("".join(map(inspect.getsource, COMPILED)).encode()).hexdigest()[:12]


@cache
def compiled() -> Kernels:
    """Slow the first time. The machine code is then kept until one of its sources changes."""
    import numba
    from numba.extending import overload, register_jitable

    # Numba's own cache watches only the kernels' file, so each version of the whole gets a folder.
    numba.config.CACHE_DIR = str(BUILD / f"numba-{fingerprint()}")  # type: ignore[attr-defined]
    for module in COMPILED:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not kernels.write:
                register_jitable(no_cfunc_wrapper=True, error_model="numpy")(function)
    overload(kernels.write, strict=False)(_native_write)
    return Kernels(numba.njit(cache=True)(kernels.duel), numba.njit(cache=True)(kernels.step))


def _native_write(_row: Any, numbers: Any) -> Callable[[Any, Any], None]:
    """Numba can only loop over a tuple whose items are of one type, so they are all cast first."""
    import numba

    floats = numba.types.UniTuple(numba.float32, len(numbers))  # type: ignore[no-untyped-call]
    as_floats = numba.njit(floats(numbers))(lambda mixed: mixed)

    def write(row: Any, numbers: Any) -> None:
        for column, number in enumerate(as_floats(numbers)):
            row[column] = number

    return write


def _list_of(annotation: Any) -> tuple[Any, int]:
    """The type of a list's items and its length, which is KINDS unless the annotation gives another."""
    annotation, length = get_args(annotation) if get_origin(annotation) is Annotated else (annotation, sight.KINDS)
    return get_args(annotation)[0], length


def layout(annotation: Any) -> np.dtype[Any]:
    if is_dataclass(annotation):
        return np.dtype([(field.name, layout(field.type)) for field in fields(annotation)], align=True)
    if get_origin(annotation) is None:
        plain: np.dtype[Any] = np.dtype(annotation)
        return plain
    item, length = _list_of(annotation)
    return np.dtype((layout(item), (length,)))


def blank(annotation: Any) -> Any:
    """A value of this type with zeros throughout."""
    if isinstance(annotation, type) and is_dataclass(annotation):
        return annotation(*(blank(field.type) for field in fields(annotation)))
    if get_origin(annotation) is None:
        return annotation()
    item, length = _list_of(annotation)
    return [blank(item) for _ in range(length)]

"""Between arrays and scenes.

The lab checks every scene, but only once it is displayed. The usual mistakes are caught here too,
so that they raise in the cell that made them.
"""

import copy
import math
from collections.abc import Mapping
from numbers import Integral, Real

import numpy as np

MOST_POINTS = 10_000
MOST_CLASSES = 10
CHOICES = {
    "task": ("svc", "nu-svc", "svr", "nu-svr", "one-class"),
    "kernel": ("linear", "poly", "rbf", "laplace", "sigmoid", "bessel", "anova", "spline"),
    "multiclass": ("ovo", "ovr"),
}
POSITIVE = ("C", "gamma", "sigma", "nu")
NUMBERS = (*POSITIVE, "degree", "coef0", "order", "epsilon")
# The fields of a scene that go when other data come.
OF_THE_POINTS = (
    *("preset", "classes", "testPoints", "holdout"),
    *("window", "machine", "threshold", "line", "revealed", "probe"),
)
PARAMETERS = (*CHOICES, *NUMBERS, "class_weight", "standardize")


def _task(scene):
    return scene.get("params", {}).get("task", "svc")


def _regresses(scene):
    return _task(scene) in ("svr", "nu-svr")


def _number(name, value):
    if not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value!r}")
    return int(value) if isinstance(value, Integral) else float(value)


def _label(name, value):
    if isinstance(value, str):
        return str(value)
    if not isinstance(value, (Real, np.bool_)) or not math.isfinite(value):
        raise ValueError(f"{name} must be a string or a finite number, not {value!r}")
    if abs(float(value)) >= 2**53:
        raise ValueError(f"{name} is too large for a browser to keep exactly: make it a string")
    return int(value) if value == int(value) else float(value)


def _parameter(name, value):
    if name in CHOICES:
        if value not in CHOICES[name]:
            raise ValueError(f"{name} must be one of {', '.join(CHOICES[name])}, not {value!r}")
        return value
    # JSON has no infinity.
    if name == "C" and value in (math.inf, "inf"):
        return "inf"
    if name in NUMBERS:
        number = _number(name, value)
        if name in POSITIVE and number <= 0:
            raise ValueError(f"{name} must be positive, not {number}")
        return number
    if name == "standardize":
        return bool(value)
    if name == "class_weight":
        if value == "balanced":
            return value
        if not isinstance(value, (Mapping, type(None))):
            raise ValueError(f"class_weight must be a dict, 'balanced' or None, not {value!r}")
        weights = (value or {}).items()
        return {str(_label("a class", label)): _number("a class's weight", weight) for label, weight in weights}
    raise TypeError(f"there is no parameter {name!r}; the parameters are {', '.join(PARAMETERS)}")


def with_params(scene, changes):
    if "gamma" in changes and "sigma" in changes:
        raise ValueError("give gamma or sigma, not both")
    merged = dict(scene.get("params", {}))
    for name, value in changes.items():
        # These two say the same thing, so the new one replaces the other.
        merged.pop({"gamma": "sigma", "sigma": "gamma"}.get(name), None)
        merged["classWeight" if name == "class_weight" else name] = _parameter(name, value)
    return {**scene, "params": merged}


def params(scene):
    found = copy.deepcopy(scene.get("params", {}))
    if found.get("C") == "inf":
        found["C"] = math.inf
    if "classWeight" in found:
        weights = found.pop("classWeight")
        # JSON's keys are strings, whatever the classes are.
        classes = {str(label): label for label in _labels(scene)}
        if isinstance(weights, dict):
            weights = {classes.get(key, key): weight for key, weight in weights.items()}
        found["class_weight"] = weights
    return found


def _columns(name, values, width):
    """`values` as finite floats, of shape (n, width)."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("it holds complex ones")
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a dense table of real numbers: {error}") from None
    if array.ndim == 1 and (width == 1 or array.size == 0):
        array = array.reshape(array.size, width)
    if array.ndim != 2 or array.shape[1] != width:
        wanted = "two columns (one in regression)" if width == 2 else "one column in regression"
        raise ValueError(f"{name} must have {wanted}, but its shape is {array.shape}")
    if len(array) > MOST_POINTS:
        raise ValueError(f"{name} has {len(array):,} rows, and a lab holds at most {MOST_POINTS:,}: take a sample")
    faulty = np.flatnonzero(~np.isfinite(array).all(axis=1))
    if faulty.size:
        raise ValueError(f"row {faulty[0]} of {name} has a missing or infinite value")
    return array


def _classes(y):
    array = np.asarray(y, dtype=object)
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        raise ValueError(f"y must be one column, but its shape is {array.shape}")
    labels = [_label(f"row {row} of y", value) for row, value in enumerate(array.ravel())]
    if len(set(labels)) > MOST_CLASSES:
        count = len(set(labels))
        raise ValueError(f"y has {count} classes, and a lab holds at most {MOST_CLASSES}; for regression, pass task='svr'")
    return labels


def _names(values):
    """The names that pandas has for these columns."""
    names = values.columns if hasattr(values, "columns") else [getattr(values, "name", None)]
    return [name if isinstance(name, str) else None for name in names]


def with_data(scene, X, y):
    if X is None:
        raise ValueError("X is missing")
    if y is None and _task(scene) != "one-class":
        raise ValueError("y is missing; only task='one-class' needs none")
    points = _columns("X", X, 1 if _regresses(scene) else 2).tolist()
    names = _names(X)
    if y is not None:
        last = _columns("y", y, 1).ravel().tolist() if _regresses(scene) else _classes(y)
        if len(last) != len(points):
            raise ValueError(f"X has {len(points)} rows, but y has {len(last)}")
        points = [[*point, value] for point, value in zip(points, last)]
    if _regresses(scene):
        names += _names(y)
    axes = {axis: name for axis, name in zip("xy", names) if name}
    kept = {field: value for field, value in scene.items() if field not in OF_THE_POINTS}
    return {**kept, "points": points, "axes": {**axes, "sameScale": "auto"}}


def _labels(scene):
    return [point[2] if len(point) > 2 else None for point in scene.get("points", [])]


def _positions(scene):
    return np.array([point[:2] for point in scene.get("points", [])], dtype=float).reshape(-1, 2)


def features(scene):
    return _positions(scene)[:, :1] if _regresses(scene) else _positions(scene)


def targets(scene):
    if _task(scene) == "one-class":
        return None
    if _regresses(scene):
        return _positions(scene)[:, 1]
    labels = _labels(scene)
    # NumPy would turn the numbers among strings into strings.
    is_mixed = len({isinstance(label, str) for label in labels}) > 1
    return np.array(labels, dtype=object if is_mixed else None)

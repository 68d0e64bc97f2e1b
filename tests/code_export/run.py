"""Runs the scripts 0.py, 1.py, ... of a folder, and writes what each one defines to N.json."""

import contextlib
import io
import json
import sys
import warnings
from pathlib import Path

warnings.simplefilter("error")
folder = Path(sys.argv[1])
import sklearn


def run(script):
    names, printed = {}, io.StringIO()
    with sklearn.config_context(), contextlib.redirect_stdout(printed):
        exec(compile(script.read_bytes(), script.name, "exec"), names)
        model = names["model"]
        lines = script.with_suffix(".txt").read_text().splitlines()
        probes = [[float(cell) for cell in line.split()] for line in lines]
        f = getattr(model, "decision_function", model.predict)(probes)
        classes = model.classes_.tolist() if sklearn.base.is_classifier(model) else []
        predicted = [classes.index(c) for c in model.predict(probes).tolist()] if classes else []
    if len(classes) > 2 and "OneVsRestClassifier" not in names:
        f = -f
    return {
        "printed": printed.getvalue(),
        "x": [repr(value) for value in names["X"].ravel().tolist()],
        "texts": names["columns"] + [c for c in names.get("classes", classes) if type(c) is str],
        "f": f.ravel().tolist(),
        "predicted": predicted,
    }


for script in folder.glob("*.py"):
    try:
        result = run(script)
    except Exception as error:
        result = {"error": repr(error)}
    script.with_suffix(".json").write_text(json.dumps(result))

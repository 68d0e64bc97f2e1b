"""The svm-lab support vector machine lab, as a notebook widget."""

from pathlib import Path

import anywidget
import traitlets

from . import _scene

__all__ = ["SvmLab"]

_FRONT_END = Path(__file__).with_name("widget.js")
if not _FRONT_END.exists():
    raise ImportError("svm_lab's front end is not built: run `npm run build` in the checkout")


class SvmLab(anywidget.AnyWidget):
    """A lab that starts from `X` and `y`, and gives the edited points back under the same names.

    `X` has two columns, and `y` holds the classes. In regression `X` has one column, and `y` holds
    the targets. One-class needs no `y`. With neither, the plot starts empty.

    `panels`, `controls` and `show` are lists of names. They, `main`, `bare`, `locked`, `height` and
    `theme` mean what the element's attributes do. `params` are any of task, kernel, C, gamma, sigma,
    degree, coef0, order, epsilon, nu, class_weight, multiclass and standardize.

    To act on each edit, use `lab.observe(callback, "scene")`.
    """

    _esm = _FRONT_END.read_text(encoding="utf-8")

    scene = traitlets.Dict(help="The whole scene. Assign a new one; a change in place is not seen.").tag(sync=True)
    theme = traitlets.Enum(["light", "dark", "auto"], "light").tag(sync=True)
    height = traitlets.Int(None, min=1, allow_none=True, help="In pixels. None lets the lab choose.").tag(sync=True)
    error = traitlets.Unicode(help="Why the displayed lab refused the scene, or nothing.").tag(sync=True)

    def __init__(
        self,
        X=None,
        y=None,
        *,
        panels=None,
        controls=None,
        show=None,
        main=None,
        bare=False,
        locked=False,
        height=None,
        theme="light",
        **params,
    ):
        scene = {"version": 1, "params": {}, "points": [], "locked": bool(locked)}
        for field, names in (("panels", panels), ("controls", controls), ("show", show)):
            if names is not None:
                scene[field] = names.split() if isinstance(names, str) else list(names)
        if main is not None:
            scene["main"] = main
        if bare:
            scene["bare"] = True
        scene = _scene.with_params(scene, params)
        if X is not None or y is not None:
            scene = _scene.with_data(scene, X, y)
        super().__init__(scene=scene, theme=theme, height=height)

    def __repr__(self):
        # The inherited one lists every point, and a notebook saves it.
        return f"SvmLab({len(self.scene.get('points', []))} points)"

    @property
    def X(self):
        """A copy of the points, of shape (n, 2); in regression, (n, 1)."""
        return _scene.features(self.scene)

    @property
    def y(self):
        """A copy of the classes; in regression, of the targets; in one-class, None."""
        return _scene.targets(self.scene)

    @property
    def params(self):
        """A copy of the parameters: those that were given, and after an edit in the lab, all."""
        return _scene.params(self.scene)

    def set_data(self, X, y=None):
        """Replaces the points, and fits the view to them."""
        self.scene = _scene.with_data(self.scene, X, y)

    def set_params(self, **params):
        """Changes these parameters, and keeps the others."""
        self.scene = _scene.with_params(self.scene, params)

    @traitlets.observe("scene")
    def _forget_error(self, _change):
        self.error = ""

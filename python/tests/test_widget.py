"""The Python side of the widget. tests/browser/widget.test.js runs this."""

import json
import math
import unittest

import numpy as np
import pandas as pd
from numpy.testing import assert_array_equal

from svm_lab import SvmLab

X = [[0, 0], [1, 0.5], [2, 2]]
Y = ["a", "a", "b"]


def edit(lab, **fields):
    """As the front end does."""
    lab.set_state({"scene": {**lab.scene, **fields}})


class Figures(unittest.TestCase):
    def test_the_options_of_a_figure_reach_the_scene_and_outlast_new_data(self):
        lab = SvmLab(X, Y, bare=True, show="street boundary", main="loss", height=300)
        lab.set_data(X, Y)
        self.assertEqual([lab.scene[field] for field in ("bare", "show", "main")], [True, ["street", "boundary"], "loss"])
        self.assertEqual(lab.height, 300)

    def test_no_layers_is_not_the_usual_layers(self):
        self.assertEqual(SvmLab(X, Y, show="").scene["show"], [])
        self.assertNotIn("show", SvmLab(X, Y).scene)


class Data(unittest.TestCase):
    def test_lists_arrays_and_frames_give_the_same_points(self):
        frame = pd.DataFrame(X, index=[7, 5, 3])
        for data in [(X, Y), (np.float32(X), np.array(Y)), (frame, pd.Series(Y, dtype="category")), (frame, pd.DataFrame(Y))]:
            lab = SvmLab(*data)
            self.assertEqual(json.dumps(lab.scene["points"]), '[[0.0, 0.0, "a"], [1.0, 0.5, "a"], [2.0, 2.0, "b"]]')
            assert_array_equal(lab.X, X)
            assert_array_equal(lab.y, Y)

    def test_labels_keep_their_values(self):
        for y in [np.array([-1, 1, 1]), np.array([True, False, True]), [0.5, 1, 2], [1, "1", 2]]:
            self.assertEqual(SvmLab(X, y).y.tolist(), list(y))

    def test_axes_take_the_names_and_suit_the_units(self):
        frame = pd.DataFrame({"length": [40, 45, 50], "mass": [3000, 4000, 6000]})
        self.assertEqual(SvmLab(frame, Y).scene["axes"], {"x": "length", "y": "mass", "sameScale": "auto"})
        self.assertEqual(SvmLab(frame.length, frame.mass, task="svr").scene["axes"]["y"], "mass")
        self.assertEqual(SvmLab(X, Y).scene["axes"], {"sameScale": "auto"})

    def test_each_task_has_scikit_learns_shapes(self):
        lab = SvmLab([1, 2], [3, 4], task="svr")
        self.assertEqual((lab.scene["points"], lab.X.tolist(), lab.y.tolist()), ([[1, 3], [2, 4]], [[1], [2]], [3, 4]))
        self.assertIsNone(SvmLab(X, task="one-class").y)
        self.assertEqual((SvmLab().X.shape, SvmLab([], []).y.shape), ((0, 2), (0,)))

    def test_edits_come_back_and_are_observed(self):
        lab, seen = SvmLab(X, Y), []
        lab.observe(lambda _: seen.append((lab.X.tolist(), lab.y.tolist())), "scene")
        edit(lab, points=[[5, 6, "b"]])
        self.assertEqual(seen, [([[5, 6]], ["b"])])

    def test_new_data_drops_only_what_described_the_old(self):
        lab = SvmLab(X, Y, kernel="linear", controls="c gamma", locked=True)
        edit(lab, classes=["a", "b"], window={"x": [0, 1], "y": [0, 1]}, threshold=0.5)
        edit(lab, testPoints=[[1, 1, "a"]], holdout={"seed": 1}, line=[[0, 0], [1, 1]])
        lab.error = "about the old scene"
        lab.set_data([[9, 9]], [1])
        self.assertEqual(set(lab.scene), {"version", "params", "points", "axes", "controls", "locked"})
        self.assertEqual((lab.params, lab.scene["controls"], lab.error), ({"kernel": "linear"}, ["c", "gamma"], ""))

    def test_bad_data_is_named_and_changes_nothing(self):
        lab = SvmLab(X, Y)
        for message, data in {
            r"two columns .* \(3, 4\)": (np.ones((3, 4)), Y),
            "dense table": ([[0, 0], [1]], Y),
            "complex": (np.ones((3, 2)) * 1j, Y),
            "row 1 of X has a missing": ([[0, 0], [1, None], [2, 2]], Y),
            "row 2 of y must be": (X, pd.Series(["a", "b", None])),
            "row 0 of y is too large": (X, [2**60, 1, 1]),
            "X has 3 rows, but y has 2": (X, Y[:2]),
            "y is missing": (X, None),
            "y must be one column": (X, X),
            "at most 10,000": (np.ones((10_001, 2)), np.ones(10_001)),
            "11 classes": (np.ones((11, 2)), range(11)),
        }.items():
            with self.subTest(message), self.assertRaisesRegex(ValueError, message):
                lab.set_data(*data)
        assert_array_equal(lab.X, X)


class Parameters(unittest.TestCase):
    def test_they_merge_and_travel_as_json(self):
        lab = SvmLab(X, [0, 0, 1], gamma=np.float32(0.5), degree=np.int64(2), class_weight={np.int64(1): 3})
        lab.set_params(C=np.inf, sigma=2)
        sent = json.loads(json.dumps(lab.scene["params"], allow_nan=False))
        self.assertEqual(sent, {"degree": 2, "classWeight": {"1": 3}, "C": "inf", "sigma": 2})
        self.assertEqual(lab.params, {"degree": 2, "class_weight": {1: 3}, "C": math.inf, "sigma": 2})

    def test_bad_ones_are_named(self):
        for message, params in {
            "kernel must be one of linear": {"kernel": "gauss"},
            "C must be positive": {"C": 0},
            "gamma must be a finite number, not 'scale'": {"gamma": "scale"},
            "not both": {"gamma": 1, "sigma": 1},
            "class_weight must be": {"class_weight": 2},
        }.items():
            with self.subTest(message), self.assertRaisesRegex(ValueError, message):
                SvmLab(X, Y, **params)
        with self.assertRaisesRegex(TypeError, "no parameter 'c'"):
            SvmLab(c=1)

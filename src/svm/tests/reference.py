"""Prints reference.json: scikit-learn's and NumPy's answers for the tests in panels.rs."""

import json

import numpy as np
import sklearn
from sklearn import metrics
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.model_selection import PredefinedSplit, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, NuSVC, NuSVR, OneClassSVM

random = np.random.default_rng(5)
COUNT = 48
TOLERANCE = 1e-10

plane = random.normal(size=(COUNT, 2)).round(2)
noise = random.normal(size=COUNT)
ring = ((plane**2).sum(axis=1) + 0.6 * noise > 1.5).astype(int)
DATA = {
    "ring": (plane, ring),
    "stretched": ((plane * [100, 0.1] + [500, -3]).round(3), ring),
    "three": (plane, np.digitize(plane[:, 0] + 0.5 * noise, [-0.5, 0.4])),
    "wave": (plane[:, :1], (np.sin(2 * plane[:, 0]) + 0.2 * noise).round(2)),
}
# Their sizes differ, so that a mean over folds differs from a mean over points.
FOLDS = random.permutation(np.repeat(range(4), [8, 11, 13, 16]))


def estimator(task="svc", standardize=False, classWeight=None, **params):
    kind = {"svc": SVC, "nu-svc": NuSVC, "svr": SVR, "nu-svr": NuSVR, "one-class": OneClassSVM}
    weights = {"class_weight": classWeight} if classWeight else {}
    svm = kind[task](**{"gamma": 1, "coef0": 1, "tol": TOLERANCE, **weights, **params})
    return make_pipeline(StandardScaler(), svm) if standardize else svm


def confusion(classes, truth, predicted):
    labels = range(classes)
    scores = metrics.precision_recall_fscore_support
    each = np.array(scores(truth, predicted, labels=labels, zero_division=np.nan)[:3]).T
    return {
        "truth": truth,
        "predicted": predicted,
        "counts": metrics.confusion_matrix(truth, predicted, labels=labels),
        "accuracy": metrics.accuracy_score(truth, predicted),
        "scores": np.where(np.isnan(each), None, each),
        "macro": scores(truth, predicted, average="macro", zero_division=0)[:3],
    }


def roc(f):
    rates = metrics.roc_curve(ring, f, drop_intermediate=False)[:2]
    area = metrics.roc_auc_score(ring, f)
    return {"f": f, "positive": ring, "rates": np.transpose(rates), "area": area}


def regression(targets, predicted):
    return {
        "targets": targets,
        "predicted": predicted,
        "rmse": metrics.root_mean_squared_error(targets, predicted),
        "r2": metrics.r2_score(targets, predicted),
    }


def validation(data, **params):
    regresses = data == "wave"
    # A lower C can put every α at its bound. LIBSVM may then leave one a rounding error short of it,
    # and take b from that point rather than from the midpoint.
    cs, gammas = [1, 5, 30], [0.2, 2]

    def cell(C, gamma):
        scores = cross_validate(
            estimator(**params, C=C, gamma=gamma),
            *DATA[data],
            cv=PredefinedSplit(FOLDS),
            scoring="neg_root_mean_squared_error" if regresses else "accuracy",
            return_train_score=True,
        )
        return [(not regresses) - scores[f"{part}_score"].mean() for part in ("train", "test")]

    errors = [[cell(C, gamma) for C in cs] for gamma in gammas]
    return {"data": data, "params": params, "C": cs, "gamma": gammas, "errors": errors}


def projection(data, every, standardize=False, **params):
    """Ordinary PCA on explicit feature vectors, with every `every`th point as a landmark."""
    X, y = DATA[data]
    X = StandardScaler().fit_transform(X) if standardize else X
    svm = estimator(**params).fit(X, y)
    values, vectors = np.linalg.eigh(
        pairwise_kernels(X, metric=svm.kernel, filter_params=True, gamma=svm.gamma, degree=svm.degree, coef0=1)
    )
    features = vectors * np.sqrt(values.clip(0))
    w = svm.dual_coef_[0] @ features[svm.support_]
    rest = features - np.outer(features @ w, w) / (w @ w)
    rest -= rest[::every].mean(axis=0)
    axes = np.linalg.svd(rest[::every])[2][:2]
    params["standardize"] = standardize
    return {"data": data, "params": params, "every": every, "places": (rest @ axes.T).round(6)}


def objective(data, **params):
    """The dual objective at scikit-learn's α."""
    X, y = DATA[data]
    svm = estimator(**params).fit(X, y)
    coef, task = svm.dual_coef_[0], params["task"]
    gram = pairwise_kernels(svm.support_vectors_, metric=svm.kernel, filter_params=True, gamma=svm.gamma)
    if task.endswith("svc"):
        linear = abs(coef).sum()
    elif task.endswith("svr"):
        linear = coef @ y[svm.support_] - params.get("epsilon", 0) * abs(coef).sum()
    else:
        linear = 0
    return {"data": data, "params": params, "dual": linear - coef @ gram @ coef / 2}


def plain(value):
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, np.ndarray)):
        return [plain(item) for item in value]
    value = value.item() if isinstance(value, np.generic) else value
    return round(value, 10) if isinstance(value, float) else value


three, wave = DATA["three"][1], DATA["wave"][1]
reference = {
    "versions": {"scikit-learn": sklearn.__version__, "numpy": np.__version__},
    "data": {name: {"X": X, "y": y} for name, (X, y) in DATA.items()},
    "folds": FOLDS,
    "confusion": [
        confusion(2, ring, (abs(plane[:, 0]) > 0.8).astype(int)),
        confusion(3, three, np.digitize(plane[:, 0], [-0.8, 0.2])),
        # Class 1 is never predicted, class 2 is never true, and class 4 is neither.
        confusion(5, [0, 0, 0, 1, 1, 3, 3], [0, 0, 2, 0, 3, 3, 3]),
    ],
    "roc": [roc((abs(plane).sum(axis=1) - 1.5).round(digits)) for digits in (2, 0, -2)],
    "regression": [regression(wave, np.sin(2 * plane[:, 0]).round(2)), regression(wave, plane[:, 1])],
    "validation": [
        validation("ring", kernel="rbf"),
        validation("ring", kernel="poly", degree=2, classWeight="balanced"),
        validation("stretched", kernel="rbf", standardize=True),
        validation("three", kernel="rbf"),
        validation("three", kernel="linear", standardize=True),
        validation("wave", task="svr", kernel="rbf", epsilon=0.1),
        validation("wave", task="nu-svr", kernel="rbf", nu=0.4, standardize=True),
    ],
    "projection": [
        projection("ring", 1, kernel="rbf", C=10),
        projection("ring", 1, kernel="rbf", C=10, gamma=20),
        projection("ring", 3, kernel="poly", degree=2),
        projection("stretched", 2, kernel="rbf", standardize=True),
        projection("ring", 1, task="one-class", kernel="rbf", nu=0.3),
    ],
    "objectives": [
        objective("ring", task="svc", kernel="rbf", C=5),
        objective("ring", task="svc", kernel="linear", C=5, classWeight="balanced"),
        objective("ring", task="nu-svc", kernel="rbf", nu=0.45),
        objective("ring", task="one-class", kernel="rbf", nu=0.3),
        objective("wave", task="svr", kernel="rbf", C=5, epsilon=0.15),
        objective("wave", task="nu-svr", kernel="rbf", C=5, nu=0.4),
    ],
}
compact = lambda value: json.dumps(plain(value), separators=(",", ":"))
print("{\n" + ",\n".join(f'"{name}":{compact(value)}' for name, value in reference.items()) + "\n}")

//! Every kernel in Python and in R.

use crate::svm::kernel::KernelKind;

/// Code here is the body of `kernel(A, B)`, the matrix of K between the rows of A and those of B.
/// It reads the kernel's parameters from variables of their names.
pub struct Source {
    pub name: &'static str,
    /// Its name in e1071, if LIBSVM has it. scikit-learn then knows it by the lab's name.
    pub libsvm: Option<&'static str>,
    /// Empty if LIBSVM has the kernel.
    pub python: &'static str,
    pub python_imports: &'static str,
    pub r: &'static str,
}

const fn built_in(name: &'static str, e1071: &'static str, r: &'static str) -> Source {
    Source { name, libsvm: Some(e1071), python: "", python_imports: "", r }
}

static SOURCES: &[Source] = &[
    built_in("linear", "linear", "    A %*% t(B)"),
    built_in("poly", "polynomial", "    (gamma * A %*% t(B) + coef0)^degree"),
    built_in("rbf", "radial", "    exp(-gamma * over_axes(A, B, `+`, function(a, b) (a - b)^2))"),
    built_in("sigmoid", "sigmoid", "    tanh(gamma * A %*% t(B) + coef0)"),
    Source {
        name: "laplace",
        libsvm: None,
        python: "    return np.exp(-gamma * cdist(A, B))",
        python_imports: "from scipy.spatial.distance import cdist\n",
        r: "    exp(-gamma * sqrt(over_axes(A, B, `+`, function(a, b) (a - b)^2)))",
    },
    Source {
        name: "bessel",
        libsvm: None,
        python: "    # This is order! (2/t)^order J_order(t), without the 0/0 at t = 0.
    t = gamma * cdist(A, B)
    return hyp0f1(order + 1, -t**2 / 4)",
        python_imports: "from scipy.spatial.distance import cdist
from scipy.special import hyp0f1\n",
        r: "    t <- gamma * sqrt(over_axes(A, B, `+`, function(a, b) (a - b)^2))
    t <- pmax(t, 1e-8)  # The formula is 0/0 at t = 0.
    factorial(order) * (2 / t)^order * besselJ(t, order)",
    },
    Source {
        name: "anova",
        libsvm: None,
        python: "    differences = np.array(A)[:, None] - np.array(B)
    return np.exp(-gamma * differences**2).sum(axis=2) ** degree",
        python_imports: "",
        r: "    over_axes(A, B, `+`, function(a, b) exp(-gamma * (a - b)^2))^degree",
    },
    Source {
        name: "spline",
        libsvm: None,
        python: "    a, b = np.array(A)[:, None], np.array(B)
    m = np.minimum(abs(a), abs(b)) * (a * b > 0)
    return (1 + a * b + a * b * m / 2 - m**3 / 6).prod(axis=2)",
        python_imports: "",
        r: "    # Unlike kernlab's splinedot, this is a valid kernel on negative coordinates too.
    over_axes(A, B, `*`, function(a, b) {
        m <- pmin(abs(a), abs(b)) * (a * b > 0)
        1 + a * b + a * b * m / 2 - m^3 / 6
    })",
    },
];

/// # Panics
/// If the kernel is missing from the table. The tests export every kernel.
pub fn source(kind: &KernelKind) -> &'static Source {
    let found = SOURCES.iter().find(|source| source.name == kind.name);
    found.expect("every kernel needs its Python and R source in this table")
}

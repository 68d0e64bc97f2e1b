//! A kernel's explicit feature map.

use crate::expression::Expression;

/// Degree 10 in the plane has 66 terms. Beyond that, kernel rows are cheaper.
const MOST_TERMS: usize = 66;

#[derive(Clone, Debug)]
enum Factor {
    /// The exponent of each coordinate.
    Monomial(Vec<u32>),
    Formula(Expression),
}

#[derive(Clone, Debug)]
pub struct Term {
    factor: Factor,
    pub weight: f64,
}

impl Term {
    /// NaN where a formula has no usable value.
    pub fn at(&self, x: &[f64]) -> f64 {
        match &self.factor {
            Factor::Monomial(exponents) => {
                let factors = exponents.iter().zip(x);
                factors
                    .fold(1.0, |product, (&exponent, x)| (0..exponent).fold(product, |p, _| p * x))
            }
            Factor::Formula(formula) => formula.usable_at(x).unwrap_or(f64::NAN),
        }
    }

    /// A formula has none.
    pub fn exponents(&self) -> &[u32] {
        if let Factor::Monomial(exponents) = &self.factor { exponents } else { &[] }
    }

    /// `None` for a formula.
    pub fn degree(&self) -> Option<u32> {
        matches!(self.factor, Factor::Monomial(_)).then(|| self.exponents().iter().sum())
    }
}

/// K(x, z) = Σ weight · term(x) · term(z).
#[derive(Clone, Debug)]
pub struct Terms {
    pub list: Vec<Term>,
}

impl Terms {
    pub fn of_formulas(formulas: &[Expression]) -> Self {
        let term =
            |formula: &Expression| Term { factor: Factor::Formula(formula.clone()), weight: 1.0 };
        Self { list: formulas.iter().map(term).collect() }
    }

    pub fn has_formulas(&self) -> bool {
        self.list.first().is_some_and(|term| term.degree().is_none())
    }

    /// Roughly the multiply-adds that take as long as one value of each.
    pub fn cost(&self) -> usize {
        let cost = |term: &Term| match &term.factor {
            Factor::Monomial(_) => 8,
            Factor::Formula(formula) => 12 + formula.cost(),
        };
        self.list.iter().map(cost).sum()
    }

    /// Expands (γ x·z + coef0)^degree by the multinomial theorem, unless it has too many terms.
    pub fn of_power(dimensions: usize, gamma: f64, coef0: f64, degree: u32) -> Option<Self> {
        let left = |term: &Term| degree - term.exponents().iter().sum::<u32>();
        let mut terms = vec![Term { factor: Factor::Monomial(Vec::new()), weight: 1.0 }];
        for _ in 0..dimensions {
            let mut longer = Vec::new();
            for term in &terms {
                let mut weight = term.weight;
                for exponent in 0..=left(term) {
                    let exponents = [term.exponents(), &[exponent]].concat();
                    longer.push(Term { factor: Factor::Monomial(exponents), weight });
                    weight *= gamma * f64::from(left(term) - exponent) / f64::from(exponent + 1);
                }
            }
            if longer.len() > MOST_TERMS {
                return None;
            }
            terms = longer;
        }
        terms.retain(|term| coef0 != 0.0 || left(term) == 0);
        for term in &mut terms {
            term.weight *= coef0.powi(left(term) as i32);
        }
        Some(Self { list: terms })
    }
}

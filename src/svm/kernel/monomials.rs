//! The explicit feature map of a polynomial kernel.

/// Degree 10 in the plane has 66 terms. Beyond that, kernel rows are cheaper.
const MOST_TERMS: usize = 66;

#[derive(Clone, Debug)]
pub struct Term {
    pub exponents: Vec<u32>,
    pub weight: f64,
}

impl Term {
    pub fn at(&self, x: &[f64]) -> f64 {
        let factors = self.exponents.iter().zip(x);
        factors.fold(1.0, |product, (&exponent, x)| (0..exponent).fold(product, |p, _| p * x))
    }
}

/// K(x, z) = Σ weight · term(x) · term(z).
#[derive(Clone, Debug)]
pub struct Monomials {
    pub terms: Vec<Term>,
}

impl Monomials {
    /// Expands (γ x·z + coef0)^degree by the multinomial theorem, unless it has too many terms.
    pub fn of_power(dimensions: usize, gamma: f64, coef0: f64, degree: u32) -> Option<Self> {
        let left = |term: &Term| degree - term.exponents.iter().sum::<u32>();
        let mut terms = vec![Term { exponents: Vec::new(), weight: 1.0 }];
        for _ in 0..dimensions {
            let mut longer = Vec::new();
            for term in &terms {
                let mut weight = term.weight;
                for exponent in 0..=left(term) {
                    let exponents = [&term.exponents[..], &[exponent]].concat();
                    longer.push(Term { exponents, weight });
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
        Some(Self { terms })
    }
}

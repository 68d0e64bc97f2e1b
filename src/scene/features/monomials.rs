//! All the products of coordinates up to a degree, which the polynomial kernel stands for.

use super::{Feature, Features};

/// In the plane, this gives the most features that a model may have.
pub const HIGHEST_DEGREE: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Monomials {
    pub degree: u32,
    /// Whether each has the factor that makes their dot product (x·z + 1)^degree − 1.
    pub is_weighted: bool,
}

impl Monomials {
    fn formulas(self, dimensions: usize) -> Vec<String> {
        let factorial = |count: u32| (1..=count).product::<u32>();
        let mut formulas = Vec::new();
        for total in 1..=self.degree {
            for second in 0..=if dimensions == 1 { 0 } else { total } {
                let powers = [total - second, second];
                let ways = factorial(self.degree)
                    / (factorial(powers[0])
                        * factorial(powers[1])
                        * factorial(self.degree - total));
                let mut factors = Vec::new();
                if self.is_weighted && ways > 1 {
                    factors.push(format!("sqrt({ways})"));
                }
                for (name, power) in ["x1", "x2"].into_iter().zip(powers) {
                    match power {
                        0 => {}
                        1 => factors.push(name.into()),
                        _ => factors.push(format!("{name}^{power}")),
                    }
                }
                formulas.push(factors.join("*"));
            }
        }
        formulas
    }

    pub fn features(self, dimensions: usize) -> Features {
        let list = self.formulas(dimensions).into_iter().map(|text| Feature::known(&text));
        Features { list: list.collect(), ..Features::default() }
    }

    /// Those that the `features` are, if they are all the monomials of some degree.
    pub fn among(features: &Features, dimensions: usize) -> Option<Self> {
        let both = |degree| [false, true].map(|is_weighted| Self { degree, is_weighted });
        let own = || features.list.iter().map(Feature::formula);
        (2..=HIGHEST_DEGREE).flat_map(both).find(|all| own().eq(all.formulas(dimensions)))
    }
}

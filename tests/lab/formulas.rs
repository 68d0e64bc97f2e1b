//! Reading and writing the formulas of own features.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use strum::VariantArray;
use svm_lab::scene::Feature;
use svm_lab::scene::features::Spelling;
use svm_lab::svm::{Elementary, Expression, Operator};

#[test]
fn formulas_mean_what_they_do_in_mathematics() {
    let [a, b] = [0.7_f64, -1.3];
    for (text, wanted) in [
        ("-x1^2", -(a * a)),
        ("2^3^x1", 3.0_f64.powf(a).exp2()),
        ("x1 - x2 - 1", (a - b) - 1.0),
        ("x1/x2/2", (a / b) / 2.0),
        ("x1/x2*2", 2.0 * a / b),
        ("2x1^2", 2.0 * a * a),
        ("x2^2 - 2*x1 - 1", b * b - 2.0 * a - 1.0),
        ("x1*-x2", -a * b),
        ("x1^(-2)", 1.0 / (a * a)),
        (" x₁ − X2 ", a - b),
        ("ln(x) + log(x) + y", 2.0 * a.ln() + b),
        ("sin(pi*x1) + e", (std::f64::consts::PI * a).sin() + std::f64::consts::E),
        ("1.5e-3*x1", 0.0015 * a),
        ("xy", a * b),
        ("radius", a.hypot(b)),
    ] {
        let feature = Feature::read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let found = feature.expression().at(&[a, b]);
        assert!((found - wanted).abs() < 1e-12, "{text} is {found}");
    }
}

fn expression(random: &mut Pcg32, depth: u32) -> Expression {
    use Operator::*;
    let part = |random: &mut Pcg32| expression(random, depth - 1);
    match random.random_range(0..if depth == 0 { 2 } else { 8 }) {
        0 => Expression::Number(*[0.0, 1.0, 2.0, 3.0, 0.25, 1e-7, 1e21].choose(random).unwrap()),
        1 => Expression::Coordinate(random.random_range(0..2)),
        2 => Expression::Negated(part(random).into()),
        3 => Expression::Call(*Elementary::VARIANTS.choose(random).unwrap(), part(random).into()),
        _ => Expression::Binary(
            *[Add, Subtract, Multiply, Divide, Power].choose(random).unwrap(),
            Box::new([part(random), part(random)]),
        ),
    }
}

#[test]
fn a_written_expression_reads_back_with_the_same_values() {
    let spelling = Spelling {
        coordinates: ["x1", "x2"],
        times: "*",
        power: "^",
        library: "",
        number: |number| format!("{number:?}"),
    };
    let mut compared = 0;
    for seed in 0..5000 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let original = expression(random, 4);
        let text = spelling.write(&original);
        if original.dimensions() == 0 || text.len() > 200 {
            continue;
        }
        let again = Feature::read(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let x = [(); 2].map(|()| random.random_range(-2.0..2.0));
        let [wanted, found] = [&original, again.expression()].map(|own| own.at(&x));
        assert!(wanted == found || wanted.is_nan() && found.is_nan(), "{text}: {wanted}, {found}");
        compared += usize::from(wanted.is_finite());
    }
    assert!(compared > 2000, "{compared}");
}

#[test]
fn any_text_is_read_or_refused() {
    const PIECES: &str = "x1 x2 x 2 0.5 1e999 99999999999999999999 e pi i + - * / ^ ** ( ( ) ) sin \
        log , | ! = < [ ] { } _ ' . % é ² 🙂 \\ d sum";
    let pieces: Vec<&str> = PIECES.split(' ').chain([" ", "\n", "\0"]).collect();
    let random = &mut Pcg32::seed_from_u64(1);
    let mut piece = || *pieces.choose(random).unwrap();
    let jumbles = (0..20_000).map(|index| (0..index % 9).map(|_| piece()).collect::<String>());
    let nests = ["(".repeat(99) + "x1" + &")".repeat(99), "-".repeat(198) + "x1", "(".repeat(200)];
    for text in jumbles.chain(nests) {
        match Feature::read(&text) {
            Ok(feature) => assert_eq!(Feature::read(feature.text()).unwrap(), feature),
            Err(error) => assert!(!error.0.is_empty(), "{text}"),
        }
    }
}

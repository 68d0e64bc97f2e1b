//! Numbers as they are printed.

use svm_lab::figure::numbers::{beside_one, counted, denoised, fixed, percent, short, typed};
use svm_lab::formats::attributes::number;

#[test]
fn noise_is_judged_against_a_scale() {
    assert_eq!(denoised(7e-15, 1.0), 0.0);
    assert_eq!(denoised(-3e-4, -1e12), 0.0);
    assert_eq!(denoised(1e-31, 2e-31), 1e-31);
    assert_eq!(denoised(1e-9, 1.0), 1e-9);
    assert_eq!(denoised(5.0, f64::INFINITY), 5.0);
}

#[test]
fn short_keeps_significant_digits_and_whole_units() {
    let cases = [
        (-0.0, "0"),
        (0.1 + 0.2, "0.3"),
        (-1.23456, "−1.23"),
        (0.99999, "1"),
        (12345.6, "12346"),
        (0.00012345, "0.000123"),
        (1e-31, "1×10⁻³¹"),
        (-2.5e7, "−2.5×10⁷"),
        (f64::NEG_INFINITY, "−∞"),
        (f64::NAN, "–"),
    ];
    for (value, text) in cases {
        assert_eq!(short(value, 3), text);
    }
}

#[test]
fn fixed_holds_its_width_and_has_no_negative_zero() {
    let cases = [
        (1.5, 0.01, "1.50"),
        (-1.5, 0.03, "−1.50"),
        (-0.001, 0.01, "0.00"),
        (4201.7, 20.0, "4202"),
        (1.234e-9, 1e-11, "1.23×10⁻⁹"),
        (1.23456e9, 1e6, "1.235×10⁹"),
    ];
    for (value, step, text) in cases {
        assert_eq!(fixed(value, step), text);
    }
}

#[test]
fn typed_reads_back_exactly() {
    for value in [0.0, 0.1 + 0.2, -7.0, 1e-300, 123456789.125, f64::MAX, f64::INFINITY] {
        assert_eq!(number("C", &typed(value)), Ok(value));
    }
}

#[test]
fn only_none_and_all_are_0_and_100_percent() {
    let texts = [0.0, 1e-4, 0.07, 2.0 / 3.0, 0.9999, 1.0].map(percent);
    assert_eq!(texts, ["0%", "0.1%", "7%", "66.7%", "99.9%", "100%"]);
}

#[test]
fn only_one_is_singular() {
    assert_eq!([0, 1, 2].map(|count| counted(count, "point")), ["0 points", "1 point", "2 points"]);
}

#[test]
fn a_margin_prints_as_1_only_on_the_margin() {
    let texts = [1.0004, 0.9997, 1.0 - 1e-6, 1.0 + 1e-6, 1.2345].map(|value| beside_one(value, 3));
    assert_eq!(texts, ["1.0004", "0.9997", "1", "1", "1.23"]);
}

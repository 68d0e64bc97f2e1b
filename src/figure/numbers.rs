//! Numbers as they are printed.

/// `value` to this many significant digits, as a number again.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Zero if `value` is only the rounding noise of sums whose terms are about as large as `scale`.
/// No size is noise in itself: with a large enough kernel, α = 10⁻³¹ is real.
pub fn denoised(value: f64, scale: f64) -> f64 {
    // Some thousands of roundings, each of one part in 10¹⁶.
    const NOISE: f64 = 1e-12;
    if scale.is_finite() && value.abs() < NOISE * scale.abs() { 0.0 } else { value }
}

/// To this many significant digits, or to the units if that shows more; with no trailing zeros.
/// Very large and small numbers take a power of ten.
pub fn short(value: f64, digits: usize) -> String {
    let size = value.abs();
    let text = if value == 0.0 {
        "0".into()
    } else if size.is_infinite() {
        value.to_string().replace("inf", "∞")
    } else if size.is_nan() {
        "–".into()
    } else if (1e-4..1e7).contains(&size) {
        (if size >= 10f64.powi(digits as i32) { value.round() } else { rounded(value, digits) })
            .to_string()
    } else {
        let text = format!("{:e}", rounded(value, digits));
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let raised = |sign: char| {
            sign.to_digit(10)
                .and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize))
                .unwrap_or('⁻')
        };
        format!("{mantissa}×10{}", exponent.chars().map(raised).collect::<String>())
    };
    text.replace('-', "−")
}

/// To the nearest `step`, a power of ten or so, with trailing zeros so that the width holds still.
pub fn fixed(value: f64, step: f64) -> String {
    let decimals = (-step.log10() - 1e-9).ceil();
    if decimals > 7.0 && value.abs() < 1e-4 || value.abs() >= 1e7 {
        let digits = ((value.abs() / step).log10().floor() + 1.0).clamp(1.0, 15.0);
        return short(if value.abs() < step / 2.0 { 0.0 } else { value }, digits as usize);
    }
    let text = format!("{value:.*}", decimals.clamp(0.0, 20.0) as usize);
    let is_zero = !text.contains(|digit| ('1'..='9').contains(&digit));
    text.replace('-', if is_zero { "" } else { "−" })
}

/// As it would be typed: every digit, in a form that reads back exactly.
pub fn typed(value: f64) -> String {
    match value.abs() {
        f64::INFINITY => "∞".into(),
        size if size == 0.0 || (1e-4..1e7).contains(&size) => value.to_string(),
        _ => format!("{value:e}"),
    }
}

/// Never rounded to 0% or 100% from a share that is neither.
pub fn percent(share: f64) -> String {
    let tenths = if share > 0.0 && share < 1.0 {
        (1000.0 * share).round().clamp(1.0, 999.0)
    } else {
        1000.0 * share
    };
    format!("{}%", tenths / 10.0)
}

/// "1 point", "2 points".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A functional margin, with the digits needed to tell it from 1 where the solver can.
pub fn beside_one(value: f64, digits: usize) -> String {
    let is_enough = |&digits: &usize| rounded(value, digits) != 1.0;
    short(value, (digits..=5).find(is_enough).unwrap_or(digits))
}

//! MathML from a small subset of TeX: letters, numbers and operators as they are, `^`, `_`,
//! `{groups}`, `\frac{a}{b}`, `\sqrt{a}`, `\text{words}`, `\quad`, any other `\name` as a function,
//! and `\as{class}{a}` to give `a` a CSS class. Nothing in the source can become markup.

use std::iter::Peekable;
use std::str::Chars;

use super::numbers;
use super::svg::escaped;
use crate::svm::Params;
use crate::svm::kernel::Shape;

/// Deeper nesting is set as if it were flat.
const DEEPEST: usize = 16;

type Source<'a> = Peekable<Chars<'a>>;

pub fn markup(tex: &str) -> String {
    format!("<math>{}</math>", row(&mut tex.chars().peekable(), None, 0))
}

/// The kernel's formula, with its parameters' present values.
pub fn kernel_formula(params: &Params) -> String {
    let Shape { gamma, degree, coef0, order } = params.shape;
    let value = |value: f64| format!(r"\as{{value}}{{\text{{{}}}}}", numbers::short(value, 3));
    let formula = params
        .kernel
        .formula
        .replace("+ $coef0", if coef0 < 0.0 { "− $coef0" } else { "+ $coef0" });
    let values = [
        ("$gamma", gamma),
        ("$degree", degree.into()),
        ("$coef0", coef0.abs()),
        ("$order", order.into()),
    ];
    let filled = values
        .into_iter()
        .fold(formula, |formula, (name, number)| formula.replace(name, &value(number)));
    markup(&format!("K(x, z) = {filled}"))
}

fn take_while(source: &mut Source, wanted: impl Fn(char) -> bool) -> String {
    std::iter::from_fn(|| source.next_if(|&next| wanted(next))).collect()
}

fn row(source: &mut Source, closer: Option<char>, depth: usize) -> String {
    let mut atoms: Vec<String> = Vec::new();
    loop {
        take_while(source, char::is_whitespace);
        if source.peek().is_none() || source.next_if(|&next| Some(next) == closer).is_some() {
            return format!("<mrow>{}</mrow>", atoms.concat());
        }
        let mut base = atom(source, depth);
        // After an opening bracket or a relation, a minus is a sign and not a subtraction.
        if base == "<mo>−</mo>"
            && atoms.last().is_some_and(|last| {
                last.ends_with(">(</mo>") || last == "<mo>=</mo>" || last == "<mo>,</mo>"
            })
        {
            base = r#"<mo form="prefix">−</mo>"#.into();
        }
        let mut script = |sign: char| {
            source.next_if_eq(&sign)?;
            Some(atom(source, depth))
        };
        atoms.push(match (script('_'), script('^')) {
            (Some(below), Some(above)) => format!("<msubsup>{base}{below}{above}</msubsup>"),
            (Some(below), None) => format!("<msub>{base}{below}</msub>"),
            (None, Some(above)) => format!("<msup>{base}{above}</msup>"),
            (None, None) => base,
        });
    }
}

fn braced_text(source: &mut Source) -> String {
    source.next_if_eq(&'{');
    let text = take_while(source, |next| next != '}');
    source.next();
    text
}

fn atom(source: &mut Source, depth: usize) -> String {
    take_while(source, char::is_whitespace);
    let Some(first) = source.next() else { return "<mrow></mrow>".into() };
    let inner = |source: &mut Source| atom(source, depth + 1);
    match first {
        '{' if depth < DEEPEST => row(source, Some('}'), depth + 1),
        '\\' if depth < DEEPEST => match take_while(source, |next| next.is_ascii_alphabetic())
            .as_str()
        {
            "frac" => format!("<mfrac>{}{}</mfrac>", inner(source), inner(source)),
            "sqrt" => format!("<msqrt>{}</msqrt>", inner(source)),
            "text" => {
                format!("<mtext>{}</mtext>", escaped(&braced_text(source).replace(' ', "\u{a0}")))
            }
            "quad" => r#"<mspace width="0.7em"></mspace>"#.into(),
            "as" => {
                let class: String =
                    braced_text(source).chars().filter(char::is_ascii_alphanumeric).collect();
                format!(r#"<mrow class="as-{class}">{}</mrow>"#, inner(source))
            }
            name => format!("<mi>{name}</mi>"),
        },
        '0'..='9' => format!(
            "<mn>{first}{}</mn>",
            take_while(source, |next| next.is_ascii_digit() || next == '.')
        ),
        // These wear the colours of their marks on the plot.
        'α' => r#"<mi class="as-support">α</mi>"#.into(),
        'ξ' => r#"<mi class="as-slack">ξ</mi>"#.into(),
        letter if letter.is_alphabetic() => format!("<mi>{letter}</mi>"),
        // These take no space around them, and keep their size.
        '(' | ')' | '[' | ']' | '‖' | '|' | '!' | '/' | '∞' => {
            format!(r#"<mo stretchy="false" lspace="0" rspace="0">{first}</mo>"#)
        }
        other => format!("<mo>{}</mo>", escaped(&other.to_string())),
    }
}

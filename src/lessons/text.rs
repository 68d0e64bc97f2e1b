//! A lesson's words as markup: a blank line between paragraphs, `*emphasis*`, `$mathematics$`, and
//! `{measure}` for a live number. Everything else is text, so a lesson cannot run script.

use super::{Measure, Reading, Value};
use crate::figure::numbers::{percent, short};
use crate::figure::{math, svg};
use crate::svm::{Error, require};

/// `read` gives each live number.
pub fn markup(text: &str, read: &dyn Fn(&Reading) -> Option<Value>) -> String {
    text.split("\n\n").map(|paragraph| format!("<p>{}</p>", inline(paragraph, read))).collect()
}

/// As [`markup`], for text that is one line.
pub fn inline(text: &str, read: &dyn Fn(&Reading) -> Option<Value>) -> String {
    let mut is_emphasised = false;
    let mut out = String::new();
    for (index, part) in text.replace('\n', " ").split('$').enumerate() {
        if index % 2 == 1 {
            out += &math::markup(part);
            continue;
        }
        for (turn, run) in part.split('*').enumerate() {
            if turn > 0 {
                is_emphasised = !is_emphasised;
                out += if is_emphasised { "<em>" } else { "</em>" };
            }
            for (index, piece) in run.split(['{', '}']).enumerate() {
                out += &if index % 2 == 0 {
                    svg::escaped(piece)
                } else {
                    format!("<b>{}</b>", number(piece, read))
                };
            }
        }
    }
    out
}

fn number(name: &str, read: &dyn Fn(&Reading) -> Option<Value>) -> String {
    use Measure::*;
    let Ok(reading) = Reading::try_from(name.to_string()) else { return String::new() };
    let is_share = matches!(
        reading.measure,
        Accuracy
            | OwnShare
            | FeatureAccuracy
            | TestAccuracy
            | TestPrecision
            | TestRecall
            | ValidationError
    );
    match read(&reading) {
        Some(Value::Number(share)) if is_share => percent(share),
        Some(Value::Number(number)) => short(number, 3),
        Some(Value::Word(word)) => word.into(),
        None => "–".into(),
    }
}

pub(super) fn check(text: &str) -> Result<(), Error> {
    for paragraph in text.split("\n\n") {
        require(paragraph.matches('$').count().is_multiple_of(2), || {
            format!("a $ is not closed in {paragraph:?}")
        })?;
        let names = paragraph
            .split('$')
            .step_by(2)
            .flat_map(|words| words.split(['{', '}']).skip(1).step_by(2));
        names.into_iter().try_for_each(|name| Reading::try_from(name.to_string()).map(drop))?;
    }
    Ok(())
}

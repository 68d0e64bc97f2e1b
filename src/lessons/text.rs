//! A lesson's words as markup: a blank line between paragraphs, `*emphasis*`, `$mathematics$`, and
//! `{measure}` for a live number. Everything else is text, so a lesson cannot run script.

use crate::figure::measure::{Reading, Value};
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
    name.parse::<Reading>().map_or(String::new(), |reading| reading.text(read(&reading)))
}

/// The live values that a text names.
pub(super) fn readings(text: &str) -> impl Iterator<Item = Result<Reading, Error>> {
    let words = text.split('$').step_by(2);
    words.flat_map(|words| words.split(['{', '}']).skip(1).step_by(2)).map(str::parse)
}

pub(super) fn check(text: &str) -> Result<(), Error> {
    for paragraph in text.split("\n\n") {
        require(paragraph.matches('$').count().is_multiple_of(2), || {
            format!("a $ is not closed in {paragraph:?}")
        })?;
        for reading in readings(paragraph) {
            reading?;
        }
    }
    Ok(())
}

//! From bytes to lines.

use super::{cell, limits};
use svm_lab_solver::{Error, require};

pub const BOM: char = '\u{feff}';

/// How xlsx and ods files (zip archives) and xls files begin.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// The text of a UTF-8 file, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<&str, Error> {
    const FIX: &str = "save it as \"CSV UTF-8\", or copy the cells and paste them here";
    limits::check_bytes(bytes.len())?;
    require(!WORKBOOKS.iter().any(|start| bytes.starts_with(start)), || {
        format!("this is a workbook or a zip archive; open it and {FIX}")
    })?;
    match str::from_utf8(bytes) {
        // Plain letters in UTF-16 are also valid UTF-8, with a NUL beside each.
        Ok(text) if !bytes.iter().take(2).any(|&byte| byte == 0) => {
            Ok(text.trim_start_matches(BOM))
        }
        _ => Err(Error(format!("this file is not UTF-8 text; {FIX}"))),
    }
}

/// Each line with its number from 1 and its end, which is LF, CRLF or CR.
pub fn lines(mut text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..).map_while(move |number| {
        let end = text.bytes().position(|byte| matches!(byte, b'\r' | b'\n'));
        let end = end.map_or(text.len(), |at| at + 1 + usize::from(text[at..].starts_with("\r\n")));
        let (line, rest) = text.split_at(end);
        text = rest;
        (end > 0).then_some((number, line))
    })
}

/// Whether `line` is a comment, an ARFF declaration, a Markdown fence or a rule.
pub fn is_comment(line: &str) -> bool {
    let line = cell::trim(line);
    if let Some(rest) = line.strip_prefix('#') {
        let first = &line[..line.find([',', ';', '|', '\t', ' ']).unwrap_or(line.len())];
        let colour = first.len() == 7 && rest.bytes().take(6).all(|byte| byte.is_ascii_hexdigit());
        return !colour && !cell::is_missing(first);
    }
    ["%", "//", "```", "@attribute ", "@ATTRIBUTE "].iter().any(|mark| line.starts_with(mark))
        || (line.bytes().all(|byte| b"-=+|: ".contains(&byte)) && line.len() > 2)
}

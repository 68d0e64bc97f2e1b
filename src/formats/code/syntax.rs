//! Literals and layout that Python and R read alike.

const WIDTH: usize = 88;

/// The shortest decimal that identifies `value`.
pub fn number(value: f64) -> String {
    format!("{value:?}")
}

/// A string literal in printable ASCII, so that no content or file encoding can end it early.
/// Users' text enters a script only through here, and never enters a comment.
pub fn quote(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            ' '..='~' => literal.push(c),
            ..='\u{ffff}' => literal += &format!("\\u{:04x}", u32::from(c)),
            _ => literal += &format!("\\U{:08x}", u32::from(c)),
        }
    }
    literal + "\""
}

/// `items` between `open` and `close`: on one line if they fit, else filling indented lines.
pub fn list(open: &str, items: &[String], close: &str) -> String {
    let line = [open, &items.join(", "), close].concat();
    if line.len() <= WIDTH - 12 {
        return line;
    }
    let mut text = String::from(open);
    let mut column = WIDTH;
    for item in items {
        if column + item.len() + 2 > WIDTH {
            text += "\n   ";
            column = 3;
        }
        text.extend([" ", item, ","]);
        column += item.len() + 2;
    }
    // R allows no trailing comma.
    text.pop();
    text + "\n" + close
}

/// Joins paragraphs, each of whole lines, with a blank line. Empty ones are left out.
pub fn paragraphs(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

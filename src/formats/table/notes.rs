//! Telling the user what was skipped or interpreted, at a length they will read.

const MAX_NOTES: usize = 20;
const NAMED_LINES: usize = 5;
const QUOTED_CHARS: usize = 40;

#[derive(Default)]
pub struct Notes {
    shown: Vec<String>,
    hidden: usize,
}

impl Notes {
    pub fn add(&mut self, note: String) {
        if self.shown.len() < MAX_NOTES { self.shown.push(note) } else { self.hidden += 1 }
    }

    /// Says `what` of the `lines`, if there are any.
    pub fn add_lines(&mut self, what: &str, lines: &Lines) {
        if lines.count > 0 {
            self.add(format!("{what} ({}).", lines.list()));
        }
    }

    pub fn finish(mut self) -> Vec<String> {
        if self.hidden > 0 {
            self.shown.push(format!("Notes not shown: {}.", self.hidden));
        }
        self.shown
    }
}

/// Counts lines and remembers the first few.
#[derive(Default)]
pub struct Lines {
    pub count: usize,
    first: Vec<String>,
}

impl Lines {
    pub fn add(&mut self, line: u32) {
        self.count += 1;
        if self.count <= NAMED_LINES {
            self.first.push(line.to_string());
        }
    }

    pub fn list(&self) -> String {
        let first = self.first.join(", ");
        match self.count {
            1 => format!("line {first}"),
            ..=NAMED_LINES => format!("lines {first}"),
            count => format!("lines {first} and {} more", count - NAMED_LINES),
        }
    }
}

/// The user's `text`, cut to fit in a message.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

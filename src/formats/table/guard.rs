//! The apostrophe that keeps written text from being read as a formula, a number, a missing cell
//! or a comment.

use super::cell::{self, Kind};

/// `text` as it is written to a cell.
pub fn add(text: &str) -> String {
    match core(text) {
        // A second apostrophe keeps trailing spaces from being trimmed.
        Some(core) if core.ends_with(cell::is_padding) => format!("'{text}'"),
        Some(_) => format!("'{text}"),
        None => text.into(),
    }
}

/// The text that [`add`] turned into `cell`, if it changed it.
pub fn remove(cell: &str) -> Option<&str> {
    let text = cell.strip_prefix('\'')?;
    if core(text)?.ends_with(cell::is_padding) { text.strip_suffix('\'') } else { Some(text) }
}

/// What is inside the apostrophes of `text`, if it needs a guard. Looking past them lets text that
/// merely resembles a guarded cell come back too.
fn core(text: &str) -> Option<&str> {
    let core = text.trim_matches('\'');
    let risky = core.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', '%', '/', '`'])
        || core.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="))
        || cell::trim(core) != core
        || cell::kind(core) != Kind::Word;
    risky.then_some(core)
}

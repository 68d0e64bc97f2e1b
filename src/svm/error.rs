use std::fmt;

/// Invalid input. The message names the row or parameter at fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(pub String);

impl Error {
    /// The same error, said of `place`.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    /// Says an error of a row.
    pub fn in_row(row: usize) -> impl Fn(Self) -> Self {
        move |error| error.at(format_args!("row {row}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Fails with the message unless the condition `holds`.
pub fn require(holds: bool, message: impl FnOnce() -> String) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error(message())) }
}

//! The solver against independent answers, and seeded properties.

mod awkward;
mod edits;
mod field;
mod oracle;
mod random;

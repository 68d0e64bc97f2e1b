//! What a column's name says of its part.

use super::cell::is_among;

/// The name given to a first column that the header leaves blank.
pub const ROW: &str = "row";

pub fn is_class(name: &str) -> bool {
    const WORDS: &str = "class classes label labels species target category group outcome \
                         diagnosis variety cluster response";
    // The last word is the noun: "age group" is a class, and "group size" is not.
    let noun = words(name).filter(|word| !is_among(word, "name value variable")).last();
    noun.is_some_and(|word| is_among(word, WORDS))
}

/// Whether `name` is that of an identifier or a row number.
pub fn is_id(name: &str) -> bool {
    const WHOLE: &str = "# row rows rowid rownames row.names row_names index idx no no. nr nr. obs";
    let camel = name.strip_suffix("Id").or(name.strip_suffix("ID"));
    is_among(name, WHOLE)
        || words(name).any(|word| is_among(word, "id unnamed"))
        || camel.is_some_and(|start| start.ends_with(|c: char| c.is_ascii_lowercase()))
}

/// Whether `name` may be that of a serial number, as "Sample Number" is and "atomic number" is not.
pub fn may_be_id(name: &str) -> bool {
    words(name).last().is_some_and(|word| is_among(word, "number no nr code"))
}

/// Whether `name` is that of a result in the lab's own CSV.
pub fn is_result(name: &str) -> bool {
    matches!(name.split(' ').next(), Some("alpha" | "xi" | "f"))
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

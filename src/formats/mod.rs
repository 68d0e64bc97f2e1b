//! What crosses the lab's edge. These types stand apart from the internal ones, so that the
//! inside can change while saved files and other people's programs keep working.

pub mod attributes;
pub mod code;
pub mod json;
pub mod label;
pub mod link;
pub mod params;
pub mod scene;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use strum::VariantArray;
pub use svm_lab_tables as table;

use crate::scene::{Named, PanelName};
use crate::svm::Error;

/// Reads a `T`. An error names the field at fault.
pub fn read<'de, T: Deserialize<'de>>(source: impl Deserializer<'de>) -> Result<T, Error> {
    serde_path_to_error::deserialize(source).map_err(|error| {
        let cause = error.inner().to_string();
        let cause = Error(cause.trim_start_matches("Error: ").into());
        if error.path().iter().next().is_some() { cause.at(error.path()) } else { cause }
    })
}

/// The first field that a type does not know. `deny_unknown_fields` cannot see those of a
/// JavaScript object.
#[derive(Clone, Debug, Default)]
pub struct Unknown(Option<String>);

impl<'de> Deserialize<'de> for Unknown {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_map(Self(None))
    }
}

impl<'de> Visitor<'de> for Unknown {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        fields.next_key().map(Self)
    }
}

pub fn refuse_unknown(Unknown(first): &Unknown, kind: &str) -> Result<(), Error> {
    first.as_ref().map_or(Ok(()), |name| Err(Error(format!("there is no {kind} named {name:?}"))))
}

/// The one of `options` that has this `name`.
pub fn choose<T: Copy>(
    what: &str,
    name: &str,
    options: &[T],
    name_of: impl Fn(T) -> &'static str,
) -> Result<T, Error> {
    options.iter().copied().find(|&option| name_of(option) == name).ok_or_else(|| {
        let names: Vec<&str> = options.iter().map(|&option| name_of(option)).collect();
        Error(format!("{what} must be one of {}, not {name:?}", names.join(", ")))
    })
}

/// The variant that has this `name`.
pub fn named<T: Named>(what: &str, name: &str) -> Result<T, Error> {
    choose(what, name, T::VARIANTS, T::name)
}

/// The variants that have these `names`, each once.
fn all_named<T: Named>(
    what: &str,
    names: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<T>, Error> {
    let mut chosen = Vec::new();
    for name in names {
        let option = named(&format!("each of {what}"), name.as_ref())?;
        if !chosen.contains(&option) {
            chosen.push(option);
        }
    }
    Ok(chosen)
}

/// A panel, or `None` for the plot.
fn main_named(name: &str) -> Result<Option<PanelName>, Error> {
    let views: Vec<_> =
        [None].into_iter().chain(PanelName::VARIANTS.iter().copied().map(Some)).collect();
    choose("main", name, &views, |view| view.map_or("plot", PanelName::name))
}

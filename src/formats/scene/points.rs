//! A scene's points, each of which is a short list.

use glam::DVec2;
use serde::de::{Error as _, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::formats::label::Label;
use crate::scene::MAX_POINTS;
use crate::svm;

/// `[x, y]` or `[x, y, label]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Point(pub f64, pub f64, pub Option<Label>);

impl Point {
    pub fn open(self) -> (DVec2, Option<svm::Label>) {
        (DVec2::new(self.0, self.1), self.2.map(Into::into))
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.2 {
            Some(label) => (self.0, self.1, label).serialize(out),
            None => (self.0, self.1).serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        struct Cells;
        impl<'de> Visitor<'de> for Cells {
            type Value = Point;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("[x, y] or [x, y, label]")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<Point, A::Error> {
                let misshapen = || A::Error::custom("a point is [x, y] or [x, y, label]");
                let x = cells.next_element()?.ok_or_else(misshapen)?;
                let y = cells.next_element()?.ok_or_else(misshapen)?;
                let label = cells.next_element::<Option<Label>>()?.flatten();
                if cells.next_element::<IgnoredAny>()?.is_some() {
                    return Err(misshapen());
                }
                Ok(Point(x, y, label))
            }
        }
        source.deserialize_seq(Cells)
    }
}

/// Stops at the limit, so that a huge list is refused before it is held in memory.
pub fn list<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Vec<Point>>, D::Error> {
    struct List;
    impl<'de> Visitor<'de> for List {
        type Value = Vec<Point>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a list of points")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<Point>, A::Error> {
            let mut points = Vec::new();
            while let Some(point) = items.next_element()? {
                if points.len() == MAX_POINTS {
                    return Err(A::Error::custom("a scene holds at most 10,000 points"));
                }
                points.push(point);
            }
            Ok(points)
        }
    }
    source.deserialize_seq(List).map(Some)
}

//! Scenes as text.

use super::Scene;
use crate::formats::json::{self, Heading};
use crate::formats::link;
use crate::scene;
use crate::svm::Error;

/// The one way in for a scene: from JSON, or from a link that holds it.
pub fn read(text: &str) -> Result<scene::Scene, Error> {
    if !json::is_json(text) && link::is_link(text) {
        return read_json(&link::json(text)?);
    }
    read_json(text)
}

fn read_json(text: &str) -> Result<scene::Scene, Error> {
    Heading::of(text)?;
    json::read::<Scene>(text)?.open()
}

/// Everything in the scene.
pub fn whole(scene: &scene::Scene) -> String {
    json::write(&Scene::of(scene))
}

/// As short as it can be and still give the same scene.
pub fn compact(scene: &scene::Scene) -> String {
    json::write(&Scene::compact(scene))
}

/// As [`whole`], with a field or a point to a line.
pub fn readable(scene: &scene::Scene) -> String {
    json::write_in_lines(&Scene::of(scene), "points")
}

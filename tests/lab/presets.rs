//! Links name a preset in place of its points, so these must never change. Add a line for a new
//! preset; if an old line fails, mend the preset and not the line.

use svm_lab::scene::presets::{PRESETS, Source};

use crate::settled::source;

/// The name, the number of points, the first and last of them, and a checksum of all.
const USUAL: &str = "
blobs 40 (-1.103 -0.813 A) (0.684 -0.068 B) 0335e818
overlapping 80 (-0.374 -0.361 A) (1.163 0.334 B) 343db6f6
outlier 40 (-1.362 -0.531 A) (1.027 -0.175 B) 1fb5de7b
imbalanced 150 (-0.024 -0.061 A) (-1.616 0.05 A) 2f34eecc
moons 70 (-2.268 0.263 A) (-0.909 -0.48 B) d9532947
circles 80 (2.102 0.17 A) (0.769 -0.085 B) 3e3175c3
xor 80 (1.4 1.223 A) (-0.986 1.063 B) 64741911
spirals 160 (0.019 -0.4 A) (-2.646 -0.065 B) 66fc13a6
ellipse 90 (2.173 1.446 A) (1.362 0.813 B) 74d354db
clusters 100 (2.152 0.567 A) (1.054 -1.007 E) 92f4f48b
iris-pair 100 (4.7 1.4 versicolor) (5.1 1.8 virginica) 1175961f
iris 150 (1.4 0.2 setosa) (5.1 1.8 virginica) db80a2e5
penguins 342 (39.1 3750 Adélie) (50.2 3775 Chinstrap) d0faf886
interval 18 (-2.38 0 B) (2.468 0 B) a5d467f9
line 40 (-2.867 -1.399) (2.959 1.092) df979df3
sine 60 (-2.912 1.255) (3 -1.121) de73f76e
sinc 80 (-2.934 0.154) (2.935 0.107) 1064218a
step 60 (-2.912 -0.979) (3 1.1) 666fa742
empty 0 () () 00000000
empty-line 0 () () 00000000
";

/// The same with 33 points, a noise of 0.7 and the seed 2024.
const RESAMPLED: &str = "
blobs 33 (-1.4 -2.182 A) (-0.821 0.515 A) c37e3024
overlapping 33 (-0.85 -1.782 A) (-0.271 0.915 A) f7b45d57
outlier 33 (-1.6 -1.882 A) (-1.021 0.815 A) 7b4432a6
imbalanced 33 (-0.5 -1.482 A) (0.079 1.215 A) c9f3065e
moons 33 (-2.397 -1.098 A) (1.375 1.584 A) 46976ace
circles 33 (1.985 -1.037 A) (2.56 1.139 A) 939da4ae
xor 33 (1.15 -0.132 A) (1.729 2.565 A) 0cfa6645
spirals 33 (0.148 -1.774 A) (3.137 1.152 A) 9e22a61e
ellipse 33 (2.152 0.256 A) (3.125 2.817 A) ff355ca5
clusters 33 (1.902 -0.787 A) (-1.323 1.91 C) 85b71704
interval 33 (-2.522 0 B) (3.091 0 B) 1c93f492
line 33 (-2.883 -2.723) (2.868 -0.309) 40a18e06
sine 33 (-2.883 -0.078) (2.868 0.224) bab0d8e5
sinc 33 (-2.883 -1.12) (2.868 1.586) 44fe0c6d
step 33 (-2.883 -2.282) (2.868 2.415) c8ffab6e
";

fn summary(source: Source) -> String {
    let points: Vec<String> = source
        .points()
        .into_iter()
        .map(|(at, label)| {
            format!(
                "({} {}{})",
                at.x,
                at.y,
                label.map_or(String::new(), |label| format!(" {label}"))
            )
        })
        .collect();
    let checksum = points
        .concat()
        .bytes()
        .fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    let [first, last] =
        [points.first(), points.last()].map(|point| point.map_or("()", |point| point));
    format!("{} {} {first} {last} {checksum:08x}", source.preset.name, points.len())
}

fn check(frozen: &str, sources: impl Iterator<Item = Source>) {
    let found: Vec<String> = sources.map(summary).collect();
    let new: Vec<_> = found.iter().filter(|&line| !frozen.lines().any(|old| old == line)).collect();
    assert!(new.is_empty(), "these are not as frozen: {new:#?}");
    assert_eq!(found.len(), frozen.trim().lines().count(), "a preset is gone");
}

#[test]
fn usual_points_never_change() {
    check(USUAL, PRESETS.into_iter().map(Source::of));
}

#[test]
fn resampled_points_never_change() {
    let drawn = PRESETS.into_iter().map(Source::of).filter(Source::is_drawn);
    check(RESAMPLED, drawn.map(|usual| Source { size: 33, noise: 0.7, seed: 2024, ..usual }));
}

#[test]
fn iris_has_fishers_mean_petals() {
    let points = source("iris").points();
    let means = [[1.462, 0.246], [4.26, 1.326], [5.552, 2.026]];
    for (species, mean) in points.chunks(50).zip(means) {
        let found = species.iter().map(|point| point.0).sum::<glam::DVec2>() / 50.0;
        assert!(found.abs_diff_eq(mean.into(), 1e-9), "{found}");
    }
}

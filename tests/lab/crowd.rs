//! Many marks as one picture.

use glam::{DVec2, IVec2, dvec2};
use svm_lab::figure::crowd::{Crowd, TILE};
use svm_lab::figure::palette::Color;
use svm_lab::figure::shape::{Shape, Stroke};
use svm_lab::scene::Random;

const SIDE: usize = 4 * TILE;
const RED: Color = Color::hex(0xc81e3c);

struct Picture {
    crowd: Crowd,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    fn new(scale: f64) -> Self {
        let crowd = Crowd::new((DVec2::splat(SIDE as f64), scale));
        Self { crowd, pixels: vec![[0; 4]; SIDE * SIDE] }
    }

    /// Gives the number of tiles that were made.
    fn show(&mut self, glyph: &Shape, at: &[DVec2]) -> usize {
        let marks = Shape::Marks { glyph: vec![glyph.clone()], reach: 14.0, at: at.into() };
        let mut made = 0;
        self.crowd.show(&[marks], &mut |IVec2 { x, y }, bytes| {
            for (row, line) in bytes.as_chunks().0.chunks(TILE).enumerate() {
                self.pixels[(y as usize + row) * SIDE + x as usize..][..TILE].copy_from_slice(line);
            }
            made += 1;
        });
        made
    }
}

#[test]
fn a_mark_across_four_tiles_has_its_area_centre_and_colour() {
    use std::f64::consts::PI;
    let diamond = [dvec2(9.0, 0.0), dvec2(0.0, 9.0), dvec2(-9.0, 0.0), dvec2(0.0, -9.0)];
    let cases = [
        (Shape::disc(DVec2::ZERO, 7.0, RED), 49.0 * PI),
        (Shape::disc(DVec2::ZERO, 7.0, RED.faded(0.4)), 0.4 * 49.0 * PI),
        (Shape::ring(DVec2::ZERO, 10.0, Stroke::solid(RED, 0.6)), 12.0 * PI),
        (Shape::polygon(diamond, Some(RED), None), 162.0),
        (Shape::line([dvec2(-8.0, -6.0), dvec2(8.0, 6.0)], Stroke::solid(RED, 2.0)), 40.0 + PI),
    ];
    for ((glyph, area), scale) in cases.iter().flat_map(|case| [(case, 1.0), (case, 2.0)]) {
        let mut picture = Picture::new(scale);
        let centre = dvec2(62.0, 66.0);
        assert_eq!(picture.show(glyph, &[centre]), 4);
        let mut ink = 0.0;
        let mut moment = DVec2::ZERO;
        for (index, &[red, green, blue, opacity]) in picture.pixels.iter().enumerate() {
            let share = f64::from(opacity) / 255.0;
            let at = [index % SIDE, index / SIDE];
            ink += share;
            moment += share * (DVec2::from(at.map(|pixel| pixel as f64)) + 0.5);
            let is_red = [red, green, blue].iter().zip(RED.rgb).all(|(a, b)| a.abs_diff(b) <= 3);
            assert!(is_red || opacity < 64, "{glyph:?} has {:?}", [red, green, blue]);
        }
        assert!((ink / scale / scale / area - 1.0).abs() < 0.04, "{glyph:?} has {ink} of ink");
        assert!((moment / ink / scale).distance(centre) < 0.02, "{glyph:?} is off centre");
    }
}

#[test]
fn a_patched_picture_is_the_one_drawn_afresh() {
    let mut random = Random::new(1);
    let mut patched = Picture::new(1.5);
    let mut place = || DVec2::from([(); 2].map(|()| random.below(2200) as f64 / 10.0 - 25.0));
    let glyph = Shape::disc(DVec2::ZERO, 6.0, RED.faded(0.5));
    let mut places: Vec<DVec2> = (0..300).map(|_| place()).collect();
    places.extend([DVec2::NAN, DVec2::splat(1e300), DVec2::NEG_INFINITY]);
    patched.show(&glyph, &places);
    for index in 0..40 {
        places[index] = place();
        assert!(patched.show(&glyph, &places) <= 8);
        let mut afresh = Picture::new(1.5);
        afresh.show(&glyph, &places);
        assert!(patched.pixels == afresh.pixels, "after move {index}");
    }
    assert_eq!(patched.show(&glyph, &places), 0);
}

//! Text stays text in MathML and SVG.

use glam::DVec2;
use svm_lab::app::Pane;
use svm_lab::figure::palette::LIGHT;
use svm_lab::figure::shape::{Anchor, Shape};
use svm_lab::figure::{math, svg};
use svm_lab::svm::Params;
use svm_lab::svm::kernel::KERNELS;

use crate::settled;

const AWKWARD: &str = "<b>\"R&D\"</b>";
const ESCAPED: &str = "&lt;b&gt;&quot;R&amp;D&quot;&lt;/b&gt;";

/// What is left without the tags, which must be balanced.
fn text_of(markup: &str) -> String {
    let mut open = Vec::new();
    let mut text = String::new();
    for piece in markup.split('<').skip(1) {
        let (tag, after) = piece.split_once('>').unwrap();
        match tag.strip_prefix('/') {
            Some(name) => assert_eq!(open.pop(), Some(name), "in {markup}"),
            None if tag.ends_with('/') => {}
            None => open.extend(tag.split_whitespace().next()),
        }
        text += after;
    }
    assert!(open.is_empty(), "{open:?} left open in {markup}");
    text
}

#[test]
fn mathml_has_the_structure_of_its_source() {
    let expected = "<math><mrow><mfrac><mn>2.5</mn><mrow><msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup></mrow></mfrac></mrow></math>";
    assert_eq!(math::markup(r"\frac 2.5 {x_i^2}"), expected);
}

#[test]
fn mathml_keeps_text_as_text() {
    assert_eq!(text_of(&math::markup(AWKWARD)), ESCAPED);
    assert_eq!(text_of(&math::markup(&format!(r"\text{{{AWKWARD}}}"))), ESCAPED);
    assert!(math::markup(r#"\as{a" id="b}{x}"#).contains(r#"<mrow class="as-aidb">"#));
    for unfinished in ["x^", r"\frac{x", r"\text{x", &("{".repeat(10_000) + "x")] {
        assert!(text_of(&math::markup(unfinished)).ends_with('x'));
    }
}

#[test]
fn a_kernels_formula_shows_the_values_that_it_reads() {
    for kernel in KERNELS {
        let mut params = Params { kernel, ..Params::default() };
        params.shape =
            svm_lab::svm::kernel::Shape { gamma: 0.25, degree: 7, coef0: -3.5, order: 9 };
        let text = text_of(&math::kernel_formula(&params));
        for (name, value) in [("gamma", "0.25"), ("degree", "7"), ("coef0", "−3.5"), ("order", "9")]
        {
            assert_eq!(text.contains(value), params.uses(name), "{name} in {text}");
        }
        assert!(!text.contains(['$', '\\']) && !text.contains("+−"), "{text}");
    }
}

#[test]
fn svg_keeps_titles_axis_names_and_labels_as_text() {
    let awkward = format!("{AWKWARD}\0");
    let mut scene = settled::preset("blobs", Params::default());
    scene.axes.names = [awkward.clone(), awkward.clone()];
    let figure = settled::app(scene).figure(Pane::Plot);
    let label = Shape::text(DVec2::ZERO, &awkward, Anchor::Start, LIGHT.ink, &LIGHT);
    let document = svg::document(&figure, &[label], figure.size, LIGHT.paper, &awkward);
    // The title, two axes, the label and its halo.
    assert_eq!(text_of(&document).matches(&format!("{ESCAPED}\u{fffd}")).count(), 5);
}

#[test]
fn svg_draws_a_halo_as_its_own_element_under_the_text() {
    let label = Shape::text(DVec2::ZERO, "w", Anchor::Start, LIGHT.ink, &LIGHT);
    let markup = svg::icon(DVec2::ONE, &[label]);
    assert!(!markup.contains("paint-order"));
    let elements: Vec<&str> = markup.split("<text ").skip(1).collect();
    let [halo, text] = elements[..] else { panic!("not two texts: {markup}") };
    assert!(halo.contains(r##"fill="none" stroke="#ffffff""##), "{halo}");
    assert!(text.contains("fill=\"#") && !text.contains("stroke"), "{text}");
}

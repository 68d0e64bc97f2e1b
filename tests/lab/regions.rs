//! With many classes, each place has the colour of the class that is predicted there.

use glam::DVec2;
use svm_lab::figure::shape::Polyline;
use svm_lab::svm::kernel::KERNELS;
use svm_lab::svm::{Multiclass, Params};

use crate::settled::{self, around, probes, segments};

/// By the even-odd rule.
fn contains(rings: &[Polyline], pixel: DVec2) -> bool {
    let is_crossed = |&(from, to): &(DVec2, DVec2)| {
        (from.y > pixel.y) != (to.y > pixel.y)
            && from.lerp(to, (pixel.y - from.y) / (to.y - from.y)).x > pixel.x
    };
    segments(rings).filter(is_crossed).count() % 2 == 1
}

#[test]
fn agree_with_predict_a_pixel_away_from_borders() {
    let mut ties = 0;
    for (kernel, multiclass) in
        KERNELS.into_iter().flat_map(|kernel| Multiclass::ALL.map(|way| (kernel, way)))
    {
        for preset in ["clusters", "penguins"] {
            let params = Params { kernel, multiclass, standardize: true, ..Params::default() };
            let app = settled::app(settled::preset(preset, params));
            let regions = settled::backdrop(&app).regions;
            let viewport = app.viewport();
            let model = app.solution().unwrap().model.as_ref().unwrap();
            let place = |pixel| viewport.to_data(pixel).to_array();
            let winners =
                |pixel| model.winners(|machine| model.machines[machine].function.at(&place(pixel)));
            for pixel in probes(&app).take(1000) {
                let own = winners(pixel);
                let drawn = regions.iter().filter(|region| contains(&region.rings, pixel));
                let drawn: Vec<_> =
                    drawn.map(|region| Some(model.classes[region.class?].clone())).collect();
                let predicted = (!own.is_tie()).then(|| model.predict(&place(pixel)).unwrap());
                ties += usize::from(drawn == [None]);
                assert!(
                    drawn == [predicted] || around(pixel, 1.0).any(|other| winners(other) != own),
                    "{preset}, {} {multiclass:?}: {drawn:?} at {pixel}",
                    kernel.name
                );
            }
        }
    }
    assert!(ties > 0, "no tie was tried");
}

//! Renaming and removing classes.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;
use svm_lab::app::Event;
use svm_lab::scene::{Edit, Look};
use svm_lab::svm::ClassWeight;

use crate::driver::Lab;

/// Each point's place and the name of its class.
fn named(lab: &Lab) -> Vec<([f64; 2], String)> {
    let scene = lab.scene();
    let name = |point| scene.label(point).unwrap().to_string();
    scene.points.iter().map(|point| (point.at.to_array(), name(point))).collect()
}

#[test]
fn renaming_and_removing_do_to_the_points_what_they_would_to_a_list() {
    for seed in 0..30 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut lab =
            Lab::new(json!({ "preset": { "name": "clusters", "size": 30 }, "panels": [] }));
        let mut wanted = named(&lab);
        for _ in 0..8 {
            let classes: Vec<_> = lab.scene().classes.iter().map(ToString::to_string).collect();
            let class = random.random_range(0..classes.len());
            if random.random() {
                lab.edit(Edit::RemoveClass(class));
                if classes.len() > 2 {
                    wanted.retain(|(_, name)| *name != classes[class]);
                }
            } else {
                let new = ["A", "C", "Z", "a b"][random.random_range(0..4)];
                lab.edit(Edit::RenameClass(class, new.into()));
                let is_free = !classes.contains(&new.into());
                for (_, name) in &mut wanted {
                    if is_free && *name == classes[class] {
                        *name = new.into();
                    }
                }
            }
            assert_eq!(named(&lab), wanted, "seed {seed}");
        }
    }
}

#[test]
fn a_renamed_class_keeps_its_weight_and_its_machine() {
    let params = json!({ "kernel": "linear", "classWeight": { "versicolor": 3 } });
    let mut lab = Lab::new(json!({ "preset": { "name": "iris" }, "params": params, "panels": [] }));
    lab.send(Event::look(Look::Machine(Some(2))));
    let [width, b] = ["marginWidth", "b"].map(|name| lab.number(name).unwrap());

    lab.edit(Edit::RenameClass(1, "wild".into()));
    assert_eq!(lab.scene().params.class_weight, ClassWeight::Given([("wild".into(), 3.0)].into()));
    assert!((lab.number("marginWidth").unwrap() - width).abs() < 1e-6);
    // It now sorts after virginica, so it is the positive side.
    assert!((lab.number("b").unwrap() + b).abs() < 1e-5);
}

#[test]
fn removing_a_class_gives_the_model_of_the_others_and_can_be_undone() {
    let params = json!({ "kernel": "linear", "classWeight": { "setosa": 3 } });
    let mut lab = Lab::new(json!({ "preset": { "name": "iris" }, "params": params, "panels": [] }));
    let mut pair =
        Lab::new(json!({ "preset": { "name": "iris-pair" }, "params": { "kernel": "linear" } }));
    let before = lab.scene().clone();

    lab.edit(Edit::RemoveClass(0));
    assert_eq!(named(&lab), named(&pair));
    assert_eq!(lab.scene().params.class_weight, ClassWeight::default());
    assert_eq!(lab.number("supportVectors"), pair.number("supportVectors"));

    lab.edit(Edit::RemoveClass(0));
    assert!(lab.message().contains("at least two classes"), "{}", lab.message());
    lab.undo();
    assert_eq!(*lab.scene(), before);
}

#[test]
fn another_sample_keeps_a_new_name() {
    let mut lab = Lab::preset("blobs");
    lab.edit(Edit::RenameClass(0, "cats".into()));
    let sizes = lab.scene().class_sizes();
    let mut source = lab.scene().source.unwrap();
    source.seed += 1;
    lab.edit(Edit::Redraw(source));
    assert_eq!(lab.scene().classes, ["cats".into(), "B".into()]);
    assert_eq!(lab.scene().class_sizes(), sizes);
}

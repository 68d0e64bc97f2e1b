//! The fields in which a student types features, and the menu of ready ones.

use crate::app::{App, Event};
use crate::scene::features::{HIGHEST_DEGREE, MAX_FEATURES, Monomials, READY};
use crate::scene::{Edit, Feature, Features};
use crate::svm::Error;
use crate::web::dom::{El, as_input, control};
use crate::web::ui::Ui;
use crate::web::view::{icons, menu, widgets};

fn features(app: &App) -> Features {
    app.document().scene().features().into_owned()
}

/// Sets the feature at an index, which may be a new last one. No text removes it.
fn retyped(app: &App, index: usize, text: &str) -> Result<Event, Error> {
    let features = features(app);
    let mut texts: Vec<&str> = features.list().iter().map(Feature::text).collect();
    let replaced = index.min(texts.len())..(index + 1).min(texts.len());
    texts.splice(replaced, Some(text.trim()).filter(|text| !text.is_empty()));
    Ok(Event::edit(Edit::Features(features.with_texts(&texts)?)))
}

pub fn editor(ui: &Ui) -> Vec<El> {
    let fields = ui.el("div.formulas").attr("role", "group").attr("aria-label", "Your features");
    let fields = fields.children((0..MAX_FEATURES).map(|index| field(ui, index)));
    let ready =
        menu::menu(ui, ui.el("summary").attr("aria-label", "Ready features").text("Ready"), sheet);
    vec![ui.el("div.features").children([fields, ready])]
}

/// The first unused field takes a new feature. What a field cannot take stays in it, to be mended.
fn field(ui: &Ui, index: usize) -> El {
    let text = move |app: &App| {
        app.scene().features().list().get(index).map(|own| own.formula().to_string())
    };
    let fit = |input: &web_sys::HtmlInputElement| {
        input.set_size(input.value().chars().count().clamp(3, 40) as u32)
    };
    let input = widgets::text_input(ui, &format!("Feature {}", index + 1))
        .attr("placeholder", "add a formula")
        .attr("autocapitalize", "none")
        .effect(
            move |app| (text(app), app.document().revision()),
            move |node, (text, _)| {
                as_input(node).set_value(&text.unwrap_or_default());
                fit(as_input(node));
                let _ = node.remove_attribute("aria-invalid");
            },
        )
        .on("input", move |_, event: &web_sys::Event| fit(&control(event)))
        .on("change", move |ui, event: &web_sys::Event| {
            let input = control(event);
            ui.send(Event::say(None));
            ui.attempt(|app| retyped(app, index, &input.value()));
            let is_refused = ui.app().chrome().message().is_some_and(|message| message.is_error);
            let _ = input.set_attribute("aria-invalid", &is_refused.to_string());
        });
    let remove = widgets::icon_button(ui, icons::CLOSE, &format!("Remove feature {}", index + 1))
        .when(move |app| text(app).is_some() && app.scene().features().list().len() > 1)
        .on("click", move |ui, _: &web_sys::Event| ui.attempt(|app| retyped(app, index, "")));
    ui.el("div.formula-field")
        .children([input, remove])
        .when(move |app| index <= app.scene().features().list().len())
}

fn sheet(ui: &Ui) -> Vec<El> {
    let dimensions = ui.app().scene().dimensions();
    let suits = |feature: &Feature| feature.expression().dimensions() <= dimensions;
    let add = |feature: Feature| {
        let title = feature.title();
        widgets::button(ui, &title).attr("aria-label", &format!("Add {title}")).on(
            "click",
            move |ui, _: &web_sys::Event| {
                ui.attempt(|app| retyped(app, MAX_FEATURES, feature.text()))
            },
        )
    };
    let ready = READY.iter().filter_map(|(name, _)| Feature::read(name).ok()).filter(suits);

    let present = move |app: &App| Monomials::among(&app.scene().features(), dimensions);
    let choose =
        move |monomials: Monomials| Event::edit(Edit::Features(monomials.features(dimensions)));
    let degree = |degree: u32| {
        widgets::button(ui, &degree.to_string())
            .attr("aria-label", &format!("All monomials up to degree {degree}"))
            .pressed(move |app| present(app).is_some_and(|all| all.degree == degree))
            .sends(move |app| {
                choose(Monomials {
                    degree,
                    is_weighted: present(app).is_some_and(|all| all.is_weighted),
                })
            })
    };
    let weighted = widgets::checkbox(
        ui,
        "Weighted as in the kernel",
        move |app| present(app).is_some_and(|all| all.is_weighted),
        move |app, is_weighted| {
            choose(Monomials { degree: present(app).map_or(2, |all| all.degree), is_weighted })
        },
    );

    let axes = if dimensions == 1 {
        &[(0, "Across"), (2, "Up")][..]
    } else {
        &[(0, "Across"), (1, "Back"), (2, "Up")]
    };
    let choosers = ui.el("div.stack").rebuilt(
        |app| app.scene().features().list().iter().map(Feature::title).collect::<Vec<_>>(),
        move |ui, titles| {
            axes.iter().map(|&(axis, label)| axis_chooser(ui, axis, label, &titles)).collect()
        },
    );
    vec![
        ui.el("div.heading").text("Add a feature"),
        ui.el("div.wrapping").children(ready.map(add)),
        ui.el("div.heading").text("All monomials up to degree"),
        ui.el("div.wrapping").children((2..=HIGHEST_DEGREE).map(degree)).child(weighted),
        ui.el("div.heading").text("The axes of the picture"),
        choosers,
    ]
}

fn axis_chooser(ui: &Ui, axis: usize, label: &str, titles: &[String]) -> El {
    let key = |feature: Option<usize>| feature.map_or("none".into(), |feature| feature.to_string());
    let keys: Vec<String> = (0..titles.len()).map(Some).chain([None]).map(key).collect();
    let none = if axis == 2 { "the others, weighed by w" } else { "as on the plot" };
    let words = titles.iter().map(String::as_str).chain([none]);
    let axes = |app: &App| features(app).axes(app.scene().dimensions());
    let select = widgets::select(
        ui,
        &format!("Axis: {label}"),
        keys.iter().map(String::as_str).zip(words),
        move |app| key(axes(app)[axis]),
        move |app, index| {
            let mut chosen = axes(app);
            chosen[axis] = (index < features(app).list().len()).then_some(index);
            features(app)
                .with_axes(chosen)
                .map_or_else(Event::error, |own| Event::edit(Edit::Features(own)))
        },
    );
    ui.el("label.inline.spread").text(label).child(select)
}

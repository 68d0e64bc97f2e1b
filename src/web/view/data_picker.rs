//! The menu of presets, each with a thumbnail.

use glam::{DVec2, dvec2};

use super::{icons, menu, widgets};
use crate::app::{App, Dialog, Event};
use crate::figure::palette::Palette;
use crate::figure::shape::{Shape, Stroke};
use crate::figure::{Rect, Viewport, svg};
use crate::scene::presets::{PRESETS, Preset, Source};
use crate::scene::{Control, Edit, Scene};
use crate::web::dom::{El, control};
use crate::web::ui::Ui;

fn thumbnail(preset: &'static Preset, size: DVec2, palette: &Palette) -> String {
    let mut scene = Scene::default();
    let _ = Source::of(preset).load_into(&mut scene);
    let viewport = Viewport::within(
        Rect { min: DVec2::ZERO, max: size },
        scene.data_view.window,
        scene.axes.same_scale,
    );
    let radius = size.y / 44.0 + 0.35;
    let dots = scene.points.iter().map(|point| {
        Shape::disc(viewport.to_screen(point.at), radius, palette.class(point.class.or(Some(0))))
    });
    let ends = [0.1, 0.9].map(|share| dvec2(share, 0.5) * size);
    let line = (scene.axes.is_line && scene.points.is_empty())
        .then(|| Shape::line(ends, Stroke::solid(palette.muted, 1.0)));
    svg::icon(size, &dots.chain(line).collect::<Vec<_>>())
}

fn choices(ui: &Ui, palette: &Palette) -> Vec<El> {
    let choice = |preset: &&'static Preset| {
        let preset = *preset;
        ui.el("button")
            .attr("type", "button")
            .markup(&thumbnail(preset, dvec2(88.0, 58.0), palette))
            .child(ui.el("span").text(preset.title))
            .pressed(move |app| namesake(app) == Some(preset))
            .sends(move |_| Event::edit(Edit::Preset(Source::of(preset))))
            .on("click", |_, event: &web_sys::Event| menu::close(&control(event)))
    };
    let group = |heading: &str, is_regression: bool| {
        let presets = PRESETS.iter().filter(|preset| preset.classes.is_empty() == is_regression);
        [ui.el("div.heading").text(heading), ui.el("div.thumbnails").children(presets.map(choice))]
    };
    let own = menu::item(ui, icons::OPEN, "Your own data, or earlier work…")
        .when(App::accepts_files)
        .sends(|_| Event::dialog(Dialog::Open));
    [own]
        .into_iter()
        .chain(group("Classification", false))
        .chain(group("Regression", true))
        .collect()
}

/// The preset that the points go by. With points in it, Empty is empty no more.
fn namesake(app: &App) -> Option<&'static Preset> {
    let preset = app.scene().source?.preset;
    (preset.name != "empty" || app.scene().points.is_empty()).then_some(preset)
}

pub fn picker(ui: &Ui) -> El {
    let small = ui.el("span.thumbnail").effect(
        |app| (namesake(app), app.palette()),
        |node, (preset, palette)| {
            node.set_inner_html(
                &preset
                    .map_or(String::new(), |preset| thumbnail(preset, dvec2(36.0, 26.0), palette)),
            )
        },
    );
    let name =
        ui.el("span").text_of(|app| namesake(app).map_or("Your own", |preset| preset.title).into());
    let summary = ui.el("summary").children([ui.el("span.unseen").text("Data set: "), small, name]);
    let menu =
        menu::menu(ui, summary, |ui| choices(ui, ui.app().palette())).attr("class", "menu wide");
    widgets::field(ui, "Data set", menu).when(|app| app.scene().limits.offers(Control::Data))
}

//! Choosing what students get, and the link, snippet or file that gives it to them.

use js_sys::{JSON, Reflect};
use strum::VariantArray;

use crate::app::panels::{Kind, PANELS};
use crate::app::{App, Dialog, Embedding, Event, Format, Sharing};
use crate::figure::svg::escaped;
use crate::formats::link;
use crate::formats::scene::compact;
use crate::scene::{Control, Scene};
use crate::web::dom::El;
use crate::web::host::Host;
use crate::web::ui::Ui;
use crate::web::view::widgets;

/// In pixels, in a course page.
const LAB_HEIGHT: u32 = 680;
const FIGURE_HEIGHT: u32 = 380;

/// The controls, in the groups in which an instructor thinks of them.
const GROUPS: [(&str, &[Control]); 10] = [
    ("Classes and tools", &[Control::Class, Control::Tools, Control::Line]),
    ("Data sets", &[Control::Data]),
    ("Kernel", &[Control::Kernel]),
    ("C, ν and ε", &[Control::C, Control::Nu, Control::Epsilon]),
    ("γ", &[Control::Gamma]),
    ("Degree, coef0, order", &[Control::Degree, Control::Coef0, Control::Order]),
    (
        "Task, weights, scaling",
        &[Control::Task, Control::Weights, Control::Multiclass, Control::Standardize],
    ),
    ("Panels and layers", &[Control::Panels]),
    ("Files and presenting", &[Control::Files]),
    ("Lessons", &[Control::Lessons]),
];

fn sharing(app: &App) -> Sharing {
    match app.chrome().dialog() {
        Some(Dialog::Share(sharing)) => sharing.clone(),
        _ => Sharing::of(app.scene()),
    }
}

fn shared_scene(app: &App) -> Scene {
    sharing(app).applied_to(app.document().scene())
}

fn changed(app: &App, change: impl FnOnce(&mut Sharing)) -> Event {
    let mut sharing = sharing(app);
    change(&mut sharing);
    Event::dialog(Dialog::Share(sharing))
}

pub fn body(ui: &Ui) -> El {
    let control = |(label, group): (&str, &'static [Control])| {
        let is_offered =
            |app: &App| group.iter().any(|&control| sharing(app).limits.lists(control));
        widgets::checkbox(ui, label, is_offered, |app, is_on| {
            changed(app, |Sharing { limits, .. }| {
                let stays = |control: &Control| {
                    if group.contains(control) { is_on } else { limits.lists(*control) }
                };
                let offered: Vec<Control> =
                    Control::VARIANTS.iter().copied().filter(stays).collect();
                limits.controls =
                    (limits.is_bare || offered != Control::VARIANTS).then_some(offered);
            })
        })
    };
    let panel = |&Kind { name, title, .. }: &Kind| {
        let is_open = move |app: &App| sharing(app).panels.contains(&name);
        widgets::checkbox(ui, title, is_open, move |app, is_on| {
            changed(app, |Sharing { panels, .. }| {
                panels.retain(|&other| other != name);
                panels.extend(is_on.then_some(name));
            })
        })
    };
    let lock = widgets::checkbox(
        ui,
        "Lock the points",
        |app| sharing(app).limits.is_locked,
        |app, is_on| changed(app, |sharing| sharing.limits.is_locked = is_on),
    );
    let bare = widgets::checkbox(
        ui,
        "A bare figure, to stand in prose",
        |app| sharing(app).limits.is_bare,
        |app, is_on| {
            let scene = app.document().scene();
            let chosen = if is_on { Sharing::figure_of(scene) } else { Sharing::of(scene) };
            changed(app, |sharing| *sharing = Sharing { embedding: sharing.embedding, ..chosen })
        },
    );
    let group = |title: &str| ui.el("fieldset").child(ui.el("legend").text(title));
    let options = ui.el("div.stack").children([
        bare,
        group("Controls that students get").children(GROUPS.map(control)).child(lock),
        group("Panels that start open").children(PANELS.map(panel)),
    ]);

    // Another lab, with an instance of its own.
    let preview = ui
        .el("svm-lab")
        .attr_of("theme", |app| if app.chrome().is_dark() { "dark" } else { "light" }.into())
        .effect(shared_scene, |node, scene| {
            let _ = JSON::parse(&compact(&scene))
                .map(|scene| Reflect::set(node, &"scene".into(), &scene));
        });
    let preview = ["change", "fit"].into_iter().fold(preview, |preview, name| {
        preview.on(name, |_, event: &web_sys::Event| event.stop_propagation())
    });
    // At this size it is a picture, and its controls would be too small to use.
    let frame = ui
        .el("div.preview")
        .attr("role", "img")
        .attr("aria-label", "Preview")
        .flag_of("data-figure", |app| sharing(app).limits.is_bare)
        .child(preview.attr("inert", ""));
    ui.el("div.split.narrow").children([options, ui.el("div.stack").children([frame, output(ui)])])
}

fn output(ui: &Ui) -> El {
    let tab = |(embedding, label)| {
        widgets::button(ui, label)
            .attr("class", "quiet")
            .pressed(move |app| sharing(app).embedding == embedding)
            .sends(move |app| changed(app, |sharing| sharing.embedding = embedding))
    };
    let tabs =
        [(Embedding::Link, "Link"), (Embedding::Frame, "Iframe"), (Embedding::Element, "Element")]
            .map(tab);
    let host = ui.host.clone();
    let (area, copy) = super::copyable(
        ui,
        "Text to share",
        |app| (shared_scene(app), sharing(app).embedding),
        move |(scene, embedding)| snippet(&host, &scene, embedding),
    );
    let download = widgets::button(ui, "Download as one offline file").on(
        "click",
        |ui, _: &web_sys::Event| {
            let json = compact(&shared_scene(&ui.app()));
            ui.host.save(Format::Html.about().file, &ui.host.offline_page(&json));
        },
    );
    let home = ui.host.home();
    let is_local = !home.starts_with("http")
        || ["//localhost", "//127.", "//[::1]"].iter().any(|host| home.contains(host));
    let warning = is_local.then(|| ui.el("p.caption").text("This lab’s address works only on this computer. Put the dist folder on any web host, or share the offline file."));
    ui.el("div.stack.short")
        .children([
            ui.el("div.cluster").attr("role", "group").attr("aria-label", "Form").children(tabs),
            area,
        ])
        .children(warning)
        .child(ui.el("div.buttons").children([download, copy.attr("class", "primary")]))
}

fn snippet(host: &Host, scene: &Scene, embedding: Embedding) -> String {
    let json = compact(scene);
    let link = || host.home() + &link::fragment(&json);
    let height = if scene.limits.is_bare { FIGURE_HEIGHT } else { LAB_HEIGHT };
    match embedding {
        Embedding::Link => link(),
        Embedding::Frame => format!(
            r#"<iframe src="{}" title="svm-lab" width="100%" height="{height}" style="border: 0" allow="clipboard-write; fullscreen"></iframe>"#,
            escaped(&link())
        ),
        Embedding::Element => {
            let attributes = if scene.limits.is_bare {
                format!(r#" bare height="{height}""#)
            } else {
                String::new()
            };
            format!(
                "{}\n<svm-lab{attributes}><script type=\"application/json\">{}</script></svm-lab>",
                host.script_tag(),
                json.replace('<', "\\u003c")
            )
        }
    }
}

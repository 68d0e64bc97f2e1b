use super::explanation;
use crate::app::panels::loss::KIND;
use crate::app::{App, Pane};
use crate::svm::Task;
use crate::web::dom::El;
use crate::web::input;
use crate::web::ui::Ui;

pub fn body(ui: &Ui) -> Vec<El> {
    vec![
        input::interactive(
            ui,
            Pane::Chart(KIND.name, 0),
            "Loss curves, with the points on them. N and P select a point.",
        ),
        explanation(ui, words),
    ]
}

fn words(app: &App) -> String {
    match app.scene().params.task {
        Task::Svc | Task::NuSvc => "Each point’s height is its slack ξ. The hinge is zero beyond the margin, where logistic loss never is, and it grows without limit, where the count of errors stops at 1.",
        Task::OneClass => "Each point’s height is its slack ξ: how far it lies outside the boundary f = 0.",
        Task::Svr | Task::NuSvr => "Each point’s height is its slack ξ. It is zero inside the tube and then grows in a straight line, so a distant outlier pulls less than under squared loss.",
    }
    .into()
}

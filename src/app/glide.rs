//! Smooth movement.

const MILLISECONDS: f64 = 1000.0;

/// Holds its starting time once a frame has seen it.
#[derive(Clone, Copy, Default)]
pub struct Glide(Option<f64>);

/// How far a glide has come, from 0 to 1. It is taken away when it ends, which with `is_calm` is at once.
pub fn eased(glide: &mut Option<Glide>, now: f64, is_calm: bool) -> f64 {
    let share = glide
        .as_mut()
        .filter(|_| !is_calm)
        .map_or(1.0, |Glide(start)| ((now - *start.get_or_insert(now)) / MILLISECONDS).min(1.0));
    glide.take_if(|_| share == 1.0);
    share * share * (3.0 - 2.0 * share)
}

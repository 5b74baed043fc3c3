//! The time axis under a strip of lanes.

use std::time::Duration;

use super::canvas::{Canvas, LANES_LEFT, LANES_WIDTH, LINE, Lettering};
use super::stretch::Stretch;

/// The most intervals between ticks.
const MAX_STEPS: u32 = 10;
const TICK_HEIGHT: f64 = 5.0;

/// Where `time` is across the picture, in a strip that shows `shown`.
pub(super) fn x_of(time: Duration, shown: Stretch) -> f64 {
    LANES_LEFT + LANES_WIDTH * shown.share(time - shown.start)
}

/// Draws an axis whose times count from the start of `shown`, and moves below it.
pub(super) fn draw(canvas: &mut Canvas, shown: Stretch) {
    canvas.fill_box(LANES_LEFT, LANES_WIDTH, 1.0, "black");
    let step = round_step(shown.length());
    let mut time = Duration::ZERO;
    while time <= shown.length() {
        let x = x_of(shown.start + time, shown);
        canvas.fill_box(x - 0.5, 1.0, TICK_HEIGHT, "black");
        // A `Duration` prints itself in the unit that suits it.
        let label = if time.is_zero() { "0".to_owned() } else { format!("{time:?}") };
        canvas.text(x, canvas.top + TICK_HEIGHT + LINE / 2.0, Lettering::Centred, &label);
        time += step;
    }
    canvas.top += TICK_HEIGHT + LINE;
}

/// The shortest step of 1, 2 or 5 times a power of ten that is long enough for `length`.
fn round_step(length: Duration) -> Duration {
    let mut power = Duration::from_nanos(1);
    loop {
        for factor in [1, 2, 5] {
            if power * factor >= length / MAX_STEPS {
                return power * factor;
            }
        }
        power *= 10;
    }
}

//! The serial fraction of Amdahl's law: on p threads, 1/speedup = f + (1 − f)/p.

/// The law holds if each thread count's own fraction is within this share of the fitted one...
const RELATIVE_TOLERANCE: f64 = 0.3;
/// ...or within this of it, for fractions so small that noise alone passes the first.
const ABSOLUTE_TOLERANCE: f64 = 0.01;

/// A speedup on more than one thread.
#[derive(Clone, Copy)]
pub(super) struct Speedup {
    pub threads: usize,
    pub speedup: f64,
}

/// The Karp-Flatt metric: the fraction that explains one speedup. `None` if it is no fraction.
pub(super) fn karp_flatt(point: Speedup) -> Option<f64> {
    if_a_fraction(least_squares(&[point]))
}

/// The one fraction that explains several speedups, if there is one. A fraction that grows with the
/// threads is a cost of coordinating them, and a limit drawn from it would be false.
pub(super) fn fit(points: &[Speedup]) -> Option<f64> {
    if points.len() < 2 {
        return None;
    }
    let fitted = if_a_fraction(least_squares(points))?;
    let tolerance = f64::max(RELATIVE_TOLERANCE * fitted, ABSOLUTE_TOLERANCE);
    let agrees = |&point: &Speedup| (least_squares(&[point]) - fitted).abs() <= tolerance;
    points.iter().all(agrees).then_some(fitted)
}

/// The law says that 1/speedup − 1/p is f times (1 − 1/p): a line through the origin, of slope f.
fn least_squares(points: &[Speedup]) -> f64 {
    let mut products = 0.0;
    let mut squares = 0.0;
    for point in points {
        let ideal = 1.0 / point.threads as f64;
        products += (1.0 - ideal) * (1.0 / point.speedup - ideal);
        squares += (1.0 - ideal) * (1.0 - ideal);
    }
    products / squares
}

fn if_a_fraction(number: f64) -> Option<f64> {
    (0.0..=1.0).contains(&number).then_some(number)
}

//! Medians, their ratios, and their intervals. Timings are skewed, so no bell curve is assumed.

pub use gol_sheet::Figure;
pub(crate) use gol_sheet::Interval;

/// With fewer samples, even the least and the greatest enclose the median less than 95% of the
/// time.
pub(crate) const FEWEST_FOR_INTERVAL: usize = 6;
/// The chance that is left outside each end of an interval.
const TAIL: f64 = 0.025;

/// The median of `samples` with its interval, if there are any.
pub(crate) fn estimate(samples: &[f64]) -> Option<Figure> {
    Figure::join(median(samples), median_interval(samples))
}

fn sorted(samples: &[f64]) -> Vec<f64> {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

pub(crate) fn median(samples: &[f64]) -> Option<f64> {
    let last = samples.len().checked_sub(1)?;
    let sorted = sorted(samples);
    Some(sorted[last / 2].midpoint(sorted[last.div_ceil(2)]))
}

/// The median of `figure`, over the items that have one.
pub(crate) fn median_of<T>(items: &[T], figure: impl Fn(&T) -> Option<f64>) -> Option<f64> {
    median(&items.iter().filter_map(figure).collect::<Vec<f64>>())
}

/// The kth least and the kth greatest sample, for the greatest k that gives 95%.
///
/// Each sample falls below the true median like a fair coin, so the kth least lies above it exactly
/// as often as fewer than k of n coins come up heads.
pub(crate) fn median_interval(samples: &[f64]) -> Option<Interval> {
    let n = samples.len();
    let mut k = 0;
    // The chances of fewer than k heads, and of exactly k. The second is kept as a logarithm, since
    // 2⁻ⁿ underflows for many samples.
    let mut fewer = 0.0;
    let mut ln_exactly = -(n as f64) * std::f64::consts::LN_2;
    while fewer + ln_exactly.exp() <= TAIL {
        fewer += ln_exactly.exp();
        ln_exactly += ((n - k) as f64 / (k + 1) as f64).ln();
        k += 1;
    }
    let sorted = sorted(samples);
    (k > 0).then(|| [sorted[k - 1], sorted[n - k]])
}

/// The ratio of two medians, with an interval for that same ratio. Samples with the same index were
/// taken in the same round.
///
/// The ratio is too low if the upper median is too low or the lower one too high. So those two
/// margins are combined as the errors of a difference are, in logarithms: the square root of the
/// sum of their squares, less the part that the two series moved together.
pub(crate) fn ratio(above: &[f64], below: &[f64]) -> Option<Figure> {
    let top = estimate(above)?;
    let bottom = estimate(below)?;
    let value = top.value / bottom.value;
    let (Some([top_low, top_high]), Some([bottom_low, bottom_high])) =
        (top.interval, bottom.interval)
    else {
        return Some(Figure { value, interval: None });
    };

    let together = agreement(above, top.value, below, bottom.value);
    let combined = |first: f64, second: f64| {
        let (first, second) = (first.ln(), second.ln());
        (first * first + second * second - 2.0 * together * first * second).sqrt().exp()
    };
    let low = value / combined(top.value / top_low, bottom_high / bottom.value);
    let high = value * combined(top_high / top.value, bottom.value / bottom_low);
    Some(Figure { value, interval: Some([low, high]) })
}

/// How far two medians err together, from 0 to nearly 1: by how much more often the samples of one
/// round lie on the same side of their medians than on opposite sides.
fn agreement(first: &[f64], first_median: f64, second: &[f64], second_median: f64) -> f64 {
    /// A few samples agree by chance, so so many more are counted that do not.
    const CAUTION: usize = 4;
    let mut balance = 0;
    for (a, b) in first.iter().zip(second) {
        balance += a.total_cmp(&first_median) as i32 * b.total_cmp(&second_median) as i32;
    }
    f64::from(balance.max(0)) / (first.len() + CAUTION) as f64
}

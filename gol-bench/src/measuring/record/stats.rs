//! Medians and their intervals. Timings are skewed, so nothing here assumes a distribution.

pub(crate) use crate::text::numbers::Interval;

/// With fewer samples, even the least and the greatest enclose the median less than 95% of the time.
pub(crate) const FEWEST_FOR_INTERVAL: usize = 6;

fn sorted(samples: &[f64]) -> Vec<f64> {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

pub(crate) fn median(samples: &[f64]) -> Option<f64> {
    let (sorted, last) = (sorted(samples), samples.len().checked_sub(1)?);
    Some(sorted[last / 2].midpoint(sorted[last.div_ceil(2)]))
}

/// The kth least and the kth greatest sample, for the greatest k that gives 95%.
///
/// Each sample falls below the true median like a fair coin, so the kth least lies above it exactly
/// as often as fewer than k of n coins come up heads.
pub(crate) fn median_interval(samples: &[f64]) -> Option<Interval> {
    let n = samples.len();
    // In logarithms, since 2⁻ⁿ underflows for many rounds.
    let (mut k, mut tail, mut ln_chance) = (0, 0.0, -(n as f64) * std::f64::consts::LN_2);
    while tail + ln_chance.exp() <= 0.025 {
        tail += ln_chance.exp();
        ln_chance += ((n - k) as f64 / (k + 1) as f64).ln();
        k += 1;
    }
    let sorted = sorted(samples);
    (k > 0).then(|| [sorted[k - 1], sorted[n - k]])
}

/// The ratio of two medians, with an interval from the ratios within each round.
///
/// Pairing by round cancels slow changes in the machine. The interval is widened, if need be, to
/// hold the ratio that a reader would work out from the two medians.
pub(crate) fn ratio(above: &[f64], below: &[f64]) -> Option<(f64, Option<Interval>)> {
    let ratio = median(above)? / median(below)?;
    let paired: Vec<f64> = above.iter().zip(below).map(|(above, below)| above / below).collect();
    Some((ratio, median_interval(&paired).map(|[low, high]| [low.min(ratio), high.max(ratio)])))
}

/// The serial fraction that best explains these `(threads, speedup)` by Amdahl's law, by least
/// squares on `1/speedup`. For one point it is the Karp-Flatt metric. `None` if it is no fraction.
pub(crate) fn serial_fraction(points: &[(usize, f64)]) -> Option<f64> {
    let (mut products, mut squares) = (0.0, 0.0);
    for &(threads, speedup) in points {
        let ideal = 1.0 / threads as f64;
        products += (1.0 - ideal) * (1.0 / speedup - ideal);
        squares += (1.0 - ideal) * (1.0 - ideal);
    }
    Some(products / squares).filter(|fraction| (0.0..=1.0).contains(fraction))
}

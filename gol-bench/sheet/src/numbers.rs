//! Figures as people read them: three significant digits.

/// The decimals that show three digits of `number`.
pub(super) fn decimals(number: f64) -> usize {
    if number > 0.0 { (2.0 - number.log10().floor()).clamp(0.0, 9.0) as usize } else { 0 }
}

/// `1.93`, `19.3` or `1930`.
pub fn digits(number: f64) -> String {
    format!("{number:.*}", decimals(number))
}

/// `53.4 ms`, or `1.20 s`.
pub fn seconds(seconds: f64) -> String {
    if seconds < 1.0 {
        format!("{} ms", digits(1e3 * seconds))
    } else {
        format!("{} s", digits(seconds))
    }
}

/// `1 repeat`, or `6 repeats`.
pub fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// `75.0%`, for a `share` of 0.75.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// The cell of a [`Figure`](crate::Figure) without its interval. Any other cell stays as it is.
pub(super) fn without_interval(cell: &str) -> String {
    if let Some((figure, rest)) = cell.split_once(" [")
        && let Some((_, after)) = rest.split_once(']')
    {
        return format!("{figure}{after}");
    }
    cell.to_owned()
}

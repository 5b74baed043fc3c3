//! Axes: where a value lies, and where the ticks go.

use super::font;
use super::scene::{GAP, TEXT_SIZE};

/// Values are held between these, so that no saved run can ask for endless ticks.
const SMALLEST: f64 = 1e-12;
const LARGEST: f64 = 1e15;
/// More steps than this would crowd an axis of values.
const MOST_STEPS: usize = 7;
/// The share of a logarithmic axis that is left free at each end, for the marks there.
const END_SHARE: f64 = 0.07;

/// A mark on an axis.
#[derive(Clone, Debug)]
pub struct Tick {
    /// Where it lies.
    pub value: f64,
    /// What is written there, if there is room.
    pub label: String,
}

impl Tick {
    /// A tick that is labelled with its value.
    pub fn at(value: f64) -> Self {
        // Rounding hides the error in a product like 3 x 0.1.
        let label = if value == 0.0 || (1e-4..1e6).contains(&value) {
            ((value * 1e9).round() / 1e9).to_string()
        } else {
            format!("{value:.1e}").replace(".0e", "e")
        };
        Self { value, label }
    }
}

/// How values are spread along an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    /// Equal differences are equally long.
    Linear,
    /// Equal ratios are equally long.
    Logarithmic,
}

/// A range of values, with a title and ticks.
#[derive(Clone, Debug)]
pub struct Axis {
    title: String,
    low: f64,
    high: f64,
    /// Linear or logarithmic.
    pub spacing: Spacing,
    /// In rising order.
    pub ticks: Vec<Tick>,
}

/// The least and the greatest of some values, both above zero.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The least.
    pub least: f64,
    /// The greatest.
    pub most: f64,
}

impl Extent {
    /// That of no values is at 1.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.into_iter().filter(|value| *value > 0.0).collect();
        values.sort_by(f64::total_cmp);
        let held = |value: Option<&f64>| value.map_or(1.0, |it| it.clamp(SMALLEST, LARGEST));
        Self { least: held(values.first()), most: held(values.last()) }
    }
}

impl Axis {
    /// Even steps of 1, 2 or 5 times a power of ten, from zero to the end of `extent`.
    pub fn from_zero(title: &str, extent: Extent) -> Self {
        let smallest_step = extent.most / (MOST_STEPS - 1) as f64;
        let power = 10f64.powf(smallest_step.log10().floor());
        let mut choices = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        let step = choices.find(|&step| step >= smallest_step).unwrap_or(10.0 * power);

        let steps = (extent.most / step).floor() as u32;
        let ticks = (0..=steps).map(|index| Tick::at(f64::from(index) * step)).collect();
        let high = 1.04 * extent.most;
        Self { title: title.into(), low: 0.0, high, spacing: Spacing::Linear, ticks }
    }

    /// A logarithmic axis with ticks at 1, 2, 5, 10 and so on, or only at powers of ten.
    pub fn in_decades(title: &str, extent: Extent) -> Self {
        let is_narrow = extent.most < 100.0 * extent.least;
        let digits: &[f64] = if is_narrow { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let mut values = Vec::new();
        for power in extent.least.log10().floor() as i32..=extent.most.log10().ceil() as i32 {
            values.extend(digits.iter().map(|digit| digit * 10f64.powi(power)));
        }
        Self::logarithmic(title, extent, values)
    }

    /// A logarithmic axis with ticks at powers of two, like one of threads.
    pub fn in_doublings(title: &str, extent: Extent) -> Self {
        // Below a sixteenth, their labels grow long and hard to read.
        if extent.least < 1.0 / 16.0 {
            return Self::in_decades(title, extent);
        }
        let powers = extent.least.log2().floor() as i32..=extent.most.log2().ceil() as i32;
        Self::logarithmic(title, extent, powers.map(|power| 2f64.powi(power)).collect())
    }

    /// A logarithmic axis over `extent`, with ticks at those of `values` that fit.
    fn logarithmic(title: &str, extent: Extent, mut values: Vec<f64>) -> Self {
        let mut axis = Self::over(title, extent);
        values.retain(|value| (axis.low..=axis.high).contains(value));
        let stride = values.len().div_ceil(MOST_STEPS + 1).max(1);
        axis.ticks = values.into_iter().step_by(stride).map(Tick::at).collect();
        axis
    }

    /// A logarithmic axis with exactly these ticks.
    pub fn through(title: &str, mut ticks: Vec<Tick>) -> Self {
        ticks.sort_by(|a, b| a.value.total_cmp(&b.value));
        ticks.dedup_by_key(|tick| tick.value);
        let extent = Extent::of(ticks.iter().map(|tick| tick.value));
        Self { ticks, ..Self::over(title, extent) }
    }

    /// A logarithmic axis without ticks.
    fn over(title: &str, extent: Extent) -> Self {
        // One value alone still needs some length around it.
        let margin = (extent.most / extent.least).max(4.0).powf(END_SHARE);
        Self {
            title: title.into(),
            low: extent.least / margin,
            high: extent.most * margin,
            spacing: Spacing::Logarithmic,
            ticks: Vec::new(),
        }
    }

    /// Its title, which says so if it is logarithmic.
    pub fn title(&self) -> String {
        match self.spacing {
            Spacing::Linear => self.title.clone(),
            Spacing::Logarithmic => format!("{} (log scale)", self.title),
        }
    }

    /// Where `value` lies, if the axis runs from `start` to `end` on the page.
    pub fn place(&self, value: f64, start: f32, end: f32) -> f32 {
        let value = value.clamp(self.low, self.high);
        let share = match self.spacing {
            Spacing::Linear => (value - self.low) / (self.high - self.low),
            Spacing::Logarithmic => (value / self.low).ln() / (self.high / self.low).ln(),
        };
        start + share as f32 * (end - start)
    }

    /// The ticks whose labels have room side by side. The last and the first come before powers of
    /// two, and those before the rest.
    pub fn labelled_ticks(&self, length: f32) -> Vec<&Tick> {
        let mut candidates: Vec<&Tick> = Vec::new();
        if self.spacing == Spacing::Logarithmic {
            candidates.extend(self.ticks.last());
            candidates.extend(self.ticks.first());
            candidates.extend(self.ticks.iter().filter(|it| it.value.log2().fract() == 0.0));
        }
        candidates.extend(&self.ticks);

        let mut chosen: Vec<&Tick> = Vec::new();
        for tick in candidates {
            if chosen.iter().all(|other| self.have_room(tick, other, length)) {
                chosen.push(tick);
            }
        }
        chosen
    }

    fn have_room(&self, a: &Tick, b: &Tick, length: f32) -> bool {
        let distance = self.place(a.value, 0.0, length) - self.place(b.value, 0.0, length);
        let widths = font::width(&a.label, TEXT_SIZE) + font::width(&b.label, TEXT_SIZE);
        distance.abs() >= widths / 2.0 + GAP
    }
}

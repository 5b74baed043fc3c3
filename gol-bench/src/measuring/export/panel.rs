//! Drawing: panels of lines or bars, and a legend. Series differ in marker and dash as well as in
//! colour, so that they stay apart in grey.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use crate::measuring::record::stats::Interval;
use crate::text::digits;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub(super) const FONT: (&str, u32) = ("sans-serif", 17);
const GRID: RGBColor = RGBColor(228, 228, 228);
const GUIDE: RGBColor = RGBColor(90, 90, 90);

pub(super) struct Point {
    pub x: f64,
    pub y: f64,
    pub interval: Option<Interval>,
    /// Drawn hollow: oversubscribed, or estimated.
    pub doubtful: bool,
}

impl Point {
    fn ends(&self) -> Interval {
        self.interval.unwrap_or([self.y; 2])
    }
}

/// A straight reference line, with its name.
pub(super) struct Guide(pub String, pub [(f64, f64); 2]);

/// An axis with chosen ticks.
#[derive(Clone)]
pub(super) struct Axis {
    pub title: String,
    ends: [f64; 2],
    ticks: Vec<f64>,
    logarithmic: bool,
}

impl Axis {
    /// From 0, unless the values span too wide a range for that, and it `may_bend`.
    pub(super) fn around(
        title: &str,
        values: impl Iterator<Item = f64> + Clone,
        may_bend: bool,
    ) -> Self {
        let positive = values.filter(|&value| value > 0.0);
        let (least, most) = (
            positive.clone().reduce(f64::min).unwrap_or(1.0),
            positive.reduce(f64::max).unwrap_or(1.0),
        );
        if may_bend && most > 40.0 * least {
            let powers = least.log10().floor() as i32..=most.log10().ceil() as i32;
            let ticks: Vec<f64> = powers.map(|power| 10f64.powi(power)).collect();
            return Self {
                title: format!("{title} (log scale)"),
                ends: [ticks[0], ticks[ticks.len() - 1]],
                ticks,
                logarithmic: true,
            };
        }
        let power = 10f64.powf((most / 6.0).log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|m| m * power)
            .find(|step| most / step <= 6.0)
            .unwrap_or(10.0 * power);
        let ticks: Vec<f64> =
            (0..=(1.04 * most / step).ceil() as u32).map(|i| f64::from(i) * step).collect();
        Self { title: title.into(), ends: [0.0, ticks[ticks.len() - 1]], ticks, logarithmic: false }
    }

    /// With a tick at each of `ticks`, which are sorted, unless they would crowd.
    pub(super) fn at(title: &str, ticks: &[f64], logarithmic: bool) -> Self {
        let place = |tick: f64| if logarithmic { tick.ln() } else { tick };
        let [first, last] = [ticks.first(), ticks.last()].map(|tick| tick.copied().unwrap_or(1.0));
        let margin = (0.06 * (place(last) - place(first))).max(0.2);
        let ends = if logarithmic {
            [first / margin.exp(), last * margin.exp()]
        } else {
            [first - margin, last + margin]
        };
        let mut ticks = ticks.to_vec();
        ticks.dedup_by(|next, kept| place(*next) - place(*kept) < margin);
        Self { title: title.into(), ends, ticks, logarithmic }
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        let place =
            |value: f64| if self.logarithmic { value.max(self.ends[0]).ln() } else { value };
        let share =
            (place(*value) - place(self.ends[0])) / (place(self.ends[1]) - place(self.ends[0]));
        start + (share.clamp(0.0, 1.0) * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.ends[0]..self.ends[1]
    }
}

fn tick_label(tick: &f64) -> String {
    if *tick > 0.0 && *tick < 1e-3 {
        format!("{tick:.0e}")
    } else {
        ((tick * 1e9).round() / 1e9).to_string()
    }
}

fn colour(series: usize) -> RGBColor {
    [
        RGBColor(0, 0, 0),
        RGBColor(0, 94, 170),
        RGBColor(213, 94, 0),
        RGBColor(0, 130, 95),
        RGBColor(160, 70, 140),
    ][series % 5]
}

/// Draws a series' line through pixels of `area`.
fn line(area: &Area<'_>, series: usize, pixels: Vec<(i32, i32)>) -> Drawn {
    let style = colour(series).stroke_width(2);
    match (series + series / 12) % 3 {
        0 => area.draw(&DashedPathElement::new(pixels, 3, 4, style)),
        1 => area.draw(&PathElement::new(pixels, style)),
        _ => area.draw(&DashedPathElement::new(pixels, 10, 5, style)),
    }
}

fn marker(area: &Area<'_>, series: usize, (x, y): (i32, i32), hollow: bool) -> Drawn {
    let corners: &[(i32, i32)] = match series % 4 {
        0 => &[(-5, -5), (5, -5), (5, 5), (-5, 5)],
        1 => &[(-2, -6), (2, -6), (6, -2), (6, 2), (2, 6), (-2, 6), (-6, 2), (-6, -2)],
        2 => &[(0, -7), (7, 5), (-7, 5)],
        _ => &[(0, -7), (7, 0), (0, 7), (-7, 0)],
    };
    let outline: Vec<_> =
        corners.iter().chain(&corners[..2]).map(|(dx, dy)| (x + dx, y + dy)).collect();
    area.draw(&Polygon::new(outline.clone(), if hollow { WHITE } else { colour(series) }))?;
    area.draw(&PathElement::new(outline, colour(series).stroke_width(2)))
}

/// A panel of lines with error bars. `page` is the whole picture, of which `area` is a part.
pub(super) fn lines(
    page: &Area<'_>,
    area: &Area<'_>,
    x: &Axis,
    y_title: &str,
    series: &[Vec<Point>],
    guides: &[Guide],
) -> Drawn {
    let heights = series
        .iter()
        .flatten()
        .flat_map(Point::ends)
        .chain(guides.iter().map(|guide| guide.1[1].1));
    let y = Axis::around(y_title, heights, guides.is_empty()); // Guides must stay straight.
    let mut chart = ChartBuilder::on(area)
        .margin(12)
        .x_label_area_size(46)
        .y_label_area_size(66)
        .build_cartesian_2d(x.clone(), y.clone())?;
    let mut mesh = chart.configure_mesh();
    mesh.bold_line_style(GRID)
        .label_style(FONT)
        .x_label_formatter(&tick_label)
        .y_label_formatter(&tick_label);
    mesh.x_desc(&x.title).y_desc(&y.title).draw()?;

    for (index, Guide(name, ends)) in guides.iter().enumerate() {
        let [start, end] = ends.map(|end| chart.backend_coord(&end));
        page.draw(&PathElement::new([start, end], GUIDE))?;
        // The first is named above its line and the rest below theirs, where the data seldom is.
        let above =
            (end.0 - page.estimate_text_size(name, &FONT.into())?.0 as i32 - 16, end.1 - 17);
        let below = if start.1 == end.1 {
            start
        } else {
            ((start.0 + 2 * end.0) / 3, (start.1 + 2 * end.1) / 3)
        };
        let corner = if index == 0 { above } else { (below.0 + 6, below.1 + 6) };
        page.draw_text(name, &FONT.into_font().color(&GUIDE), corner)?;
    }
    for (index, points) in series.iter().enumerate() {
        let style = colour(index).stroke_width(1);
        chart.draw_series(
            points
                .iter()
                .map(|p| ErrorBar::new_vertical(p.x, p.ends()[0], p.y, p.ends()[1], style, 9)),
        )?;
        let pixels: Vec<_> =
            points.iter().map(|point| chart.backend_coord(&(point.x, point.y))).collect();
        line(page, index, pixels.clone())?;
        points
            .iter()
            .zip(pixels)
            .try_for_each(|(point, pixel)| marker(page, index, pixel, point.doubtful))?;
    }
    Ok(())
}

/// The room that a row of a legend, or a bar, takes.
pub(super) const ROW: u32 = 28;
pub(super) const LEGEND_COLUMNS: usize = 3;

pub(super) fn legend(area: &Area<'_>, names: &[String]) -> Drawn {
    let column_width = (area.dim_in_pixel().0 as usize - 80) / LEGEND_COLUMNS;
    for (index, (name, series)) in names.iter().zip(0..).enumerate() {
        let (x, y) = (
            (80 + index % LEGEND_COLUMNS * column_width) as i32,
            (index / LEGEND_COLUMNS) as i32 * ROW as i32 + 14,
        );
        line(area, series, vec![(x, y), (x + 50, y)])?;
        marker(area, series, (x + 25, y), name.ends_with("(estimate)"))?;
        area.draw_text(name, &FONT.into(), (x + 60, y - 6))?;
    }
    Ok(())
}

/// Horizontal bars from the top down, each with its name, its error bar and its value.
pub(super) fn bars(area: &Area<'_>, title: &str, bars: &[(String, Option<Point>)]) -> Drawn {
    let x =
        Axis::around(title, bars.iter().flat_map(|(_, point)| point).flat_map(Point::ends), true);
    let places: Vec<f64> = (0..bars.len()).map(|index| (bars.len() - index) as f64).collect();
    let y = Axis {
        title: String::new(),
        ends: [0.4, bars.len() as f64 + 0.6],
        ticks: places.clone(),
        logarithmic: false,
    };
    let names_width =
        8 * bars.iter().map(|(name, _)| name.chars().count() as u32).max().unwrap_or(0) + 20;
    let mut builder = ChartBuilder::on(area);
    builder.margin(12).margin_right(70).x_label_area_size(46).y_label_area_size(names_width);
    let mut chart = builder.build_cartesian_2d(x.clone(), y)?;
    let name = |place: &f64| bars[bars.len() - *place as usize].0.clone();
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh()
        .bold_line_style(GRID)
        .label_style(FONT)
        .x_label_formatter(&tick_label)
        .y_label_formatter(&name);
    mesh.x_desc(&x.title).draw()?;

    for (point, place) in
        bars.iter().zip(places).filter_map(|((_, point), place)| Some((point.as_ref()?, place)))
    {
        let (corners, [low, high]) =
            ([(x.ends[0], place - 0.35), (point.y, place + 0.35)], point.ends());
        let fill = if point.doubtful { WHITE } else { RGBColor(160, 195, 225) };
        chart.draw_series([
            Rectangle::new(corners, fill.filled()),
            Rectangle::new(corners, GUIDE),
        ])?;
        chart.draw_series([ErrorBar::new_horizontal(
            place,
            low,
            point.y,
            high,
            BLACK.filled(),
            7,
        )])?;
        chart.draw_series([
            EmptyElement::at((high, place)) + Text::new(digits(point.y), (10, -6), FONT)
        ])?;
    }
    Ok(())
}

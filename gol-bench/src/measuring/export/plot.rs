//! Which picture suits a record.

use plotters::prelude::*;

use super::panel::{self, Area, Axis, Drawn, FONT, Guide, LEGEND_COLUMNS, Point, ROW};
use crate::measuring::record::Kind;
use crate::measuring::record::stats::Interval;
use crate::measuring::record::{Record, Row, Status, Sweep};
use crate::text::distinct;
use crate::text::printable;

const WIDTH: u32 = 1140;
const PANEL_HEIGHT: u32 = 380;
const RATE: &str = "billion cell updates a second";

type Figure = (Option<f64>, Option<Interval>);

impl Record {
    /// An SVG picture. A sweep of threads shows time, speedup and efficiency. A comparison shows
    /// bars, or rate against size if there are several sizes.
    pub fn plot(&self) -> String {
        let mut caption = vec![self.machine.describe()];
        caption.extend((0..self.workloads.len().min(3)).map(|index| self.describe_workload(index)));
        let hollow = self.rows.iter().any(|row| row.oversubscribed) || !self.estimates.is_empty();
        let hollow = if hollow { " Hollow marks are oversubscribed or estimates." } else { "" };
        let required = self.requirement.map(|it| format!(" Required: {it}.")).unwrap_or_default();
        caption.push(format!("{} rounds: {}.{required}{hollow}", self.rounds, self.statistic()));
        let failed = self.rows.iter().filter(|row| row.status.is_failure());
        caption.extend(distinct(failed.map(|row| {
            format!("{}: {}; its failed rows are not drawn.", short(&self.label(row)), row.status)
        })));

        let by_size = self.sweep == Sweep::Compare && self.workloads.len() > 1;
        let series = self.plotted_series(by_size);
        let body_height = match self.sweep {
            Sweep::Compare if !by_size => ROW * self.rows.len() as u32 + 80,
            _ => PANEL_HEIGHT + ROW * series.len().div_ceil(LEGEND_COLUMNS) as u32,
        };
        let mut svg = String::new();
        let page = SVGBackend::with_string(
            &mut svg,
            (WIDTH, body_height + 22 * caption.len() as u32 + 16),
        )
        .into_drawing_area();
        let draw = || -> Drawn {
            page.fill(&WHITE)?;
            let (body, foot) = page.split_vertically(body_height);
            for (line, text) in (0..).zip(&caption) {
                foot.draw_text(&printable(text), &FONT.into(), (20, 8 + 22 * line))?;
            }
            if self.sweep == Sweep::Compare && !by_size {
                return self.draw_bars(&body);
            }
            let (panels, legend) = body.split_vertically(PANEL_HEIGHT);
            panel::legend(
                &legend,
                &series.iter().map(|(name, _)| short(name)).collect::<Vec<_>>(),
            )?;
            if by_size {
                draw_sizes(&page, &panels, &series)
            } else {
                self.draw_scaling(&page, &panels, &series)
            }
        };
        draw().and_then(|()| page.present()).expect("drawing into a string cannot fail");
        drop(page);
        svg
    }

    /// The rows that have times, grouped into lines.
    fn plotted_series(&self, by_size: bool) -> Vec<(String, Vec<&Row>)> {
        let unsized_record = Self::default();
        let name = |row: &Row| {
            if by_size { unsized_record.bar_name(row) } else { self.label(row) + effective(row) }
        };
        let rows = || self.rows.iter().chain(&self.estimates).filter(|row| row.median.is_some());
        let series = |label: String| (rows().filter(|row| name(row) == label).collect(), label);
        distinct(rows().map(name))
            .into_iter()
            .map(series)
            .map(|(rows, label)| (label, rows))
            .collect()
    }

    fn bar_name(&self, row: &Row) -> String {
        let unit = if row.command.is_some() { "CPU" } else { "thread" };
        let threads = if row.kind == Kind::Parallel {
            format!(", {} {unit}{}", row.threads, if row.threads > 1 { "s" } else { "" })
        } else {
            String::new()
        };
        let failure =
            if row.status == Status::Ok { String::new() } else { format!(": {}", row.status) };
        format!("{}{threads}{}{failure}", short(&self.label(row)), effective(row))
    }

    fn draw_bars(&self, area: &Area<'_>) -> Drawn {
        let bar = |row: &Row| {
            (self.bar_name(row), point(row, 0.0, (row.rate, row.rate_interval()), 1e-9))
        };
        panel::bars(area, RATE, &self.rows.iter().map(bar).collect::<Vec<_>>())
    }

    fn draw_scaling(
        &self,
        page: &Area<'_>,
        area: &Area<'_>,
        series: &[(String, Vec<&Row>)],
    ) -> Drawn {
        let threads = |row: &Row| row.threads as f64;
        let ticks = sorted_places(series, threads);
        let only_programs = self.rows.iter().all(|row| row.command.is_some());
        let x = Axis::at(if only_programs { "CPUs" } else { "threads" }, &ticks, false);
        let (first, last) =
            (ticks.first().copied().unwrap_or(1.0), ticks.last().copied().unwrap_or(1.0));
        let guides = |scale: &dyn Fn(f64) -> f64| -> Vec<Guide> {
            let guide = |name: String, share: f64| {
                Guide(name, [first, last].map(|threads| (threads, share * scale(threads))))
            };
            let required =
                self.requirement.map(|required| guide("required".into(), required.efficiency));
            [guide("ideal".into(), 1.0)].into_iter().chain(required).collect()
        };
        let areas = area.split_evenly((1, 3));
        let lines = |figure: fn(&Row) -> Figure, scale| points(series, threads, figure, scale);
        panel::lines(
            page,
            &areas[0],
            &x,
            "time, ms",
            &lines(|row| (row.median, row.median_interval), 1e3),
            &[],
        )?;
        panel::lines(
            page,
            &areas[1],
            &x,
            "speedup",
            &lines(|row| (row.speedup, row.speedup_interval), 1.0),
            &guides(&|threads| threads),
        )?;
        let efficiency = lines(|row| (row.efficiency, row.efficiency_interval), 100.0);
        panel::lines(page, &areas[2], &x, "efficiency, %", &efficiency, &guides(&|_| 100.0))
    }
}

fn draw_sizes(page: &Area<'_>, area: &Area<'_>, series: &[(String, Vec<&Row>)]) -> Drawn {
    let side = |row: &Row| (row.width as f64 * row.height as f64).sqrt().round();
    let x = Axis::at(
        "side of a square with as many cells (log scale)",
        &sorted_places(series, side),
        true,
    );
    panel::lines(
        page,
        area,
        &x,
        RATE,
        &points(series, side, |row| (row.rate, row.rate_interval()), 1e-9),
        &[],
    )
}

/// A name that fits a legend: a long one loses its middle.
fn short(name: &str) -> String {
    let letters: Vec<char> = printable(name).chars().collect();
    if letters.len() <= 38 {
        letters.iter().collect()
    } else {
        letters[..16].iter().chain(&['…']).chain(&letters[letters.len() - 21..]).collect()
    }
}

fn effective(row: &Row) -> &'static str {
    if row.kind == Kind::Skipping { " (effective)" } else { "" }
}

fn sorted_places(series: &[(String, Vec<&Row>)], x: impl Fn(&Row) -> f64) -> Vec<f64> {
    let mut places: Vec<f64> = series.iter().flat_map(|(_, rows)| rows).map(|row| x(row)).collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    places
}

fn points(
    series: &[(String, Vec<&Row>)],
    x: impl Fn(&Row) -> f64,
    figure: fn(&Row) -> Figure,
    scale: f64,
) -> Vec<Vec<Point>> {
    let line = |(_, rows): &(String, Vec<&Row>)| {
        let mut points: Vec<Point> =
            rows.iter().filter_map(|row| point(row, x(row), figure(row), scale)).collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        points
    };
    series.iter().map(line).collect()
}

fn point(row: &Row, x: f64, (figure, interval): Figure, scale: f64) -> Option<Point> {
    let (interval, doubtful) = (
        interval.map(|ends| ends.map(|end| end * scale)),
        row.oversubscribed || row.status == Status::Estimate,
    );
    Some(Point { x, y: figure? * scale, interval, doubtful })
}

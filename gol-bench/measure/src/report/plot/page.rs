//! Which charts a picture has, and where. The page is filled from the top, and is as long as it
//! needs to be.

use gol_sheet::chart::{Colour, Rect, Scene};

use super::bars::Bars;
use super::curves::Curves;
use super::runs::Runs;
use super::{Panel, caption};
use crate::spec::Across;

/// 10 inches: three charts side by side.
const WHOLE_WIDTH: f32 = 720.0;
/// 3.5 inches: a column of a two-column paper.
const COLUMN_WIDTH: f32 = 252.0;
const MARGIN: f32 = 6.0;
/// Between charts, both across and down.
const GUTTER: f32 = 10.0;
const CURVES_HEIGHT: f32 = 190.0;
const CAPTION_SIZE: f32 = 7.0;

/// A row of charts for each sweep, and then the bars.
pub(super) fn whole(runs: Runs<'_>) -> Scene {
    let mut page = Page::new(runs, WHOLE_WIDTH);
    let sweeps = runs.sweeps();
    if runs.new.spec.break_even.is_some() && sweeps.contains(&Across::Size) {
        page.add_curves(Across::Size, &[Panel::Efficiency]);
        return page.finish();
    }
    // This fits a slide. Its kernels are told apart well enough by the table.
    if runs.new.spec.overview && Panel::Efficiency.has_figures(runs) {
        page.add_bars(Panel::Efficiency);
        return page.finish();
    }
    for &across in &sweeps {
        let panels: &[Panel] = match across {
            Across::Threads => &[Panel::Time, Panel::Speedup, Panel::Efficiency],
            Across::Size | Across::Depth => &[Panel::Rate, Panel::Efficiency],
        };
        page.add_curves(across, &worth_drawing(panels, runs));
    }

    if !sweeps.is_empty() {
        if Panel::Losses.has_figures(runs) {
            page.add_bars(Panel::Losses);
        }
        return page.finish();
    }
    // A requirement makes the efficiency the first question.
    let panels = match runs.new.spec.requirement {
        Some(_) => [Panel::Efficiency, Panel::Losses, Panel::Rate],
        None => [Panel::Rate, Panel::Efficiency, Panel::Losses],
    };
    for panel in worth_drawing(&panels, runs) {
        page.add_bars(panel);
    }
    page.finish()
}

/// One chart, across the sweep that matters most.
pub(super) fn one_panel(runs: Runs<'_>, panel: Panel) -> Scene {
    let mut page = Page::new(runs, COLUMN_WIDTH);
    match runs.sweeps().first() {
        Some(&across) if panel != Panel::Losses => page.add_curves(across, &[panel]),
        _ => page.add_bars(panel),
    }
    page.finish()
}

/// The first of `panels`, even if every row failed, and those of the others that have figures.
fn worth_drawing(panels: &[Panel], runs: Runs<'_>) -> Vec<Panel> {
    let mut chosen = vec![panels[0]];
    chosen.extend(panels[1..].iter().filter(|panel| panel.has_figures(runs)));
    chosen
}

struct Page<'a> {
    runs: Runs<'a>,
    scene: Scene,
    right: f32,
}

impl<'a> Page<'a> {
    fn new(runs: Runs<'a>, width: f32) -> Self {
        let scene = Scene { width, height: MARGIN, shapes: Vec::new() };
        Self { runs, scene, right: width - MARGIN }
    }

    /// Adds charts side by side, with one legend.
    fn add_curves(&mut self, across: Across, panels: &[Panel]) {
        let curves = Curves::new(self.runs, across);
        let charts: Vec<_> = panels.iter().map(|&panel| curves.chart(panel)).collect();

        let pitch = (self.right - MARGIN + GUTTER) / charts.len() as f32;
        let top = self.scene.height;
        let bottom = top + CURVES_HEIGHT;
        for (index, chart) in charts.iter().enumerate() {
            let left = MARGIN + pitch * index as f32;
            let room = Rect { left, top, right: left + pitch - GUTTER, bottom };
            chart.draw(&mut self.scene, room);
        }
        self.scene.height = bottom + MARGIN;
        curves.legend(&charts).draw(&mut self.scene, MARGIN, self.right);
        self.scene.height += GUTTER;
    }

    fn add_bars(&mut self, panel: Panel) {
        let Bars { chart, legend } = Bars::new(self.runs, panel);
        chart.draw(&mut self.scene, MARGIN, self.right);
        legend.draw(&mut self.scene, MARGIN, self.right);
        self.scene.height += GUTTER;
    }

    /// Adds the caption.
    fn finish(mut self) -> Scene {
        for paragraph in caption::paragraphs(self.runs) {
            self.scene.paragraph(&paragraph, CAPTION_SIZE, Colour::GREY, [MARGIN, self.right]);
        }
        self.scene.height += MARGIN;
        self.scene
    }
}

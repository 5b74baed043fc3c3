//! Charts as an SVG picture: what each one shows, and in how much detail.

use gol_core::timeline::Lane;
use gol_sheet::chart::{Colour, Guide, Legend, Pen, Scene, Swatch};
use gol_sheet::numbers::{percent, seconds};

use super::chart::{Chart, WAIT, those_that_fit};
use super::strip::{Detail, Strip, WAIT_COLOUR, colour};
use super::window::Window;

/// The most bars of one chart, and of all together. These bound the size of the file.
const MAX_BARS_IN_A_CHART: usize = 64;
const MAX_BARS: usize = 512;
/// More spans than this in a lane are too thin to tell apart.
const MAX_SPANS_DRAWN: usize = 256;
/// A lane of more spans than this gets a close-up.
const SPANS_EASILY_SEEN: usize = 64;
/// The spans of a lane in the close-up: about five exchanges.
const SPANS_IN_A_CLOSE_UP: usize = 16;

// In points. The picture is as wide as a plot.
const WIDTH: f32 = 720.0;
const MARGIN: f32 = 8.0;
const RIGHT: f32 = WIDTH - MARGIN;
const TITLE_SIZE: f32 = 11.0;
const NOTE_SIZE: f32 = 8.0;

/// An SVG picture of `charts`, one below another.
///
/// Each has a bar for each lane, a time axis, and a legend with every activity's share. Where
/// spans are too fine to see, the bars show the shares of each window of time, and a second strip
/// shows a few spans close up. Many lanes are averaged in groups.
///
/// Apart from your own notes, the picture is at most 8 MB. It shows the first 128 charts. The
/// [module](super) has an example.
pub fn svg(charts: &[Chart]) -> String {
    let (charts, left_out) = those_that_fit(charts);
    let mut scene = Scene { width: WIDTH, height: MARGIN, shapes: Vec::new() };
    for chart in charts {
        draw_chart(&mut scene, chart, MAX_BARS_IN_A_CHART.min(MAX_BARS / charts.len()));
        scene.height += 2.0 * MARGIN;
    }
    if let Some(note) = left_out {
        scene.paragraph(&note, TITLE_SIZE, Colour::BLACK, [MARGIN, RIGHT]);
    }
    scene.svg()
}

fn draw_chart(scene: &mut Scene, chart: &Chart, most_bars: usize) {
    let lanes_to_a_bar = chart.lanes().len().div_ceil(most_bars).max(1);
    let can_show_spans = lanes_to_a_bar == 1 && !chart.is_merged;
    let is_fine = chart.lanes().iter().any(|lane| lane.spans().len() > MAX_SPANS_DRAWN);
    let overview = Strip {
        chart,
        activities: &chart.activities(),
        shown: Window::whole(chart.duration()),
        detail: if can_show_spans && !is_fine { Detail::Spans } else { Detail::Shares },
        lanes_to_a_bar,
    };
    let mut bars = overview.bar_chart(&explanation(&overview));
    let mut close_up = None;
    if can_show_spans && let Some(shown) = few_spans(chart) {
        let start = seconds(shown.start.as_secs_f64());
        let title = format!("Close-up, from the black line at {start} on.");
        let pen = Pen::solid(Colour::BLACK, 1.0);
        bars.guides.push(Guide::level(String::new(), pen, overview.along(shown.start)));
        close_up = Some(Strip { shown, detail: Detail::Spans, ..overview }.bar_chart(&title));
    }

    let length = seconds(chart.duration().as_secs_f64());
    scene.paragraph(
        &format!("{}, in {length}", chart.title),
        TITLE_SIZE,
        Colour::BLACK,
        [MARGIN, RIGHT],
    );
    scene.height += MARGIN / 2.0;
    legend(&overview).draw(scene, MARGIN, RIGHT);
    for strip in [bars].into_iter().chain(close_up) {
        strip.draw(scene, MARGIN, RIGHT);
    }
    for note in &chart.notes {
        scene.paragraph(note, NOTE_SIZE, Colour::BLACK, [MARGIN, RIGHT]);
    }
}

/// Each activity's colour, and its share of all the lanes' time.
fn legend(overview: &Strip<'_>) -> Legend {
    let lanes = overview.chart.lanes();
    let mut legend = Legend::default();
    for &activity in overview.activities {
        let share = percent(overview.share_of(activity, lanes));
        legend.add(Swatch::Patch(colour(activity)), &format!("{activity} {share}"));
    }
    let share = percent(overview.share_waiting(lanes));
    legend.add(Swatch::Patch(WAIT_COLOUR), &format!("{WAIT} {share}"));
    legend
}

/// Says what the overview shows, and what it leaves out.
fn explanation(overview: &Strip<'_>) -> String {
    let Strip { chart, lanes_to_a_bar, .. } = overview;
    let mut text = String::from("The whole run.");
    if overview.detail == Detail::Shares {
        text +=
            " Each column is a window of time, filled from the bottom with each activity's share.";
    }
    if *lanes_to_a_bar > 1 {
        text += &format!(" Each bar is the average of {lanes_to_a_bar} {}s.", chart.lane_name);
    }
    if chart.is_merged {
        text += " Spans were merged; the totals are exact, and a shorter run shows single spans.";
    }
    text
}

/// A few spans from the middle of the run, if it has too many to see at once.
fn few_spans(chart: &Chart) -> Option<Window> {
    let fullest = chart.lanes().iter().map(Lane::spans).max_by_key(|spans| spans.len())?;
    if fullest.len() <= SPANS_EASILY_SEEN {
        return None;
    }
    let mut part = Window { start: fullest[fullest.len() / 2].start, end: chart.duration() };
    for lane in chart.lanes() {
        if let Some(one_too_many) = part.spans(lane).nth(SPANS_IN_A_CLOSE_UP) {
            part.end = one_too_many.start;
        }
    }
    Some(part)
}

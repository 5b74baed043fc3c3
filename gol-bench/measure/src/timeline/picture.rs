//! Charts as an SVG picture: what each one shows, and in how much detail.

use gol_core::timeline::Lane;
use gol_sheet::numbers::percent;
use gol_sheet::seconds;

use super::axis::x_of;
use super::canvas::{Canvas, LANES_LEFT, LINE, Lettering, MARGIN};
use super::chart::those_that_fit;
use super::stretch::Stretch;
use super::strip::{Detail, LaneStrip, WAIT_COLOUR, colour};
use super::{Chart, WAIT};

/// The most bars of one chart, and of all together. These bound the size of the file.
const MAX_BARS_IN_A_CHART: usize = 64;
const MAX_BARS: usize = 512;
/// More spans than this in a lane are too thin to tell apart.
const MAX_SPANS_DRAWN: usize = 256;
/// A lane of more spans than this gets a close-up.
const SPANS_EASILY_SEEN: usize = 64;
/// The spans of a lane in the close-up: about five rounds.
const SPANS_IN_A_CLOSE_UP: usize = 16;

const LEGEND_STEP: f64 = 150.0;
const SWATCH: f64 = 14.0;
/// The height of the mark that shows where the close-up is from.
const MARK: f64 = 4.0;

/// An SVG picture of `charts`, one below another.
///
/// Each has a bar for each lane, a time axis, and a legend with every activity's share. Where
/// rounds are too fine to see, the bars show the shares of each stretch of time, and a second strip
/// shows a few rounds close up. Many lanes are averaged in groups.
///
/// Apart from your own notes, the picture is at most 8 MB. It shows the first 128 charts. The
/// [module](super) has an example.
pub fn svg(charts: &[Chart]) -> String {
    let (charts, left_out) = those_that_fit(charts);
    let mut canvas = Canvas::new();
    for chart in charts {
        let most_bars = MAX_BARS_IN_A_CHART.min(MAX_BARS / charts.len());
        draw_chart(&mut canvas, chart, most_bars);
        canvas.top += MARGIN;
    }
    if let Some(note) = left_out {
        canvas.line(Lettering::Title, &note);
    }
    canvas.finish()
}

fn draw_chart(canvas: &mut Canvas, chart: &Chart, most_bars: usize) {
    let lanes_to_a_bar = chart.lanes().len().div_ceil(most_bars).max(1);
    let can_show_spans = lanes_to_a_bar == 1 && !chart.is_merged;
    let is_fine = chart.lanes().iter().any(|lane| lane.spans().len() > MAX_SPANS_DRAWN);
    let overview = LaneStrip {
        chart,
        activities: &chart.activities(),
        shown: Stretch::whole(chart.duration()),
        detail: if can_show_spans && !is_fine { Detail::Spans } else { Detail::Shares },
        lanes_to_a_bar,
    };
    let close_up = if can_show_spans { few_rounds(chart) } else { None };

    let length = seconds(chart.duration().as_secs_f64());
    canvas.line(Lettering::Title, &format!("{}, in {length}", chart.title));
    draw_legend(canvas, &overview);
    if let Some(part) = close_up {
        let left = x_of(part.start, overview.shown);
        let width = x_of(part.end, overview.shown) - left;
        canvas.fill_box(left, width.max(1.0), MARK, "black");
    }
    canvas.top += MARK + 1.0;
    overview.draw(canvas);
    explain_detail(canvas, &overview);

    if let Some(shown) = close_up {
        let start = seconds(shown.start.as_secs_f64());
        canvas.line(Lettering::FromLeft, &format!("Close-up of the black mark, from {start} on:"));
        canvas.top += MARK;
        LaneStrip { shown, detail: Detail::Spans, ..overview }.draw(canvas);
    }
    for note in chart.notes() {
        canvas.line(Lettering::FromLeft, note);
    }
}

/// Each activity's colour, and its share of all the lanes' time.
fn draw_legend(canvas: &mut Canvas, overview: &LaneStrip<'_>) {
    let lanes = overview.chart.lanes();
    canvas.top += LINE / 2.0;
    let mut left = LANES_LEFT;
    for &activity in overview.activities {
        let share = percent(overview.share_of(activity, lanes));
        draw_key(canvas, left, colour(activity), &format!("{activity} {share}"));
        left += LEGEND_STEP;
    }
    let share = percent(overview.share_waiting(lanes));
    draw_key(canvas, left, WAIT_COLOUR, &format!("{WAIT} {share}"));
    canvas.top += LINE + MARK;
}

fn draw_key(canvas: &mut Canvas, left: f64, colour: &str, text: &str) {
    canvas.fill_box(left, SWATCH, SWATCH, colour);
    canvas.text(left + 1.5 * SWATCH, canvas.top + SWATCH / 2.0, Lettering::FromLeft, text);
}

/// Says what the overview leaves out.
fn explain_detail(canvas: &mut Canvas, overview: &LaneStrip<'_>) {
    let mut say = |text: &str| canvas.line(Lettering::FromLeft, text);
    if overview.detail == Detail::Shares {
        say("Each column is a stretch of time, filled from the bottom with each activity's share.");
    }
    if overview.lanes_to_a_bar > 1 {
        let lanes = overview.lanes_to_a_bar;
        say(&format!("Each bar is the average of {lanes} {}s.", overview.chart.lane_name));
    }
    if overview.chart.is_merged {
        say(
            "Spans were merged in this long run. The totals are exact; a shorter run shows single \
             rounds.",
        );
    }
}

/// A few rounds from the middle of the run, if it has too many to see at once.
fn few_rounds(chart: &Chart) -> Option<Stretch> {
    let fullest = chart.lanes().iter().map(Lane::spans).max_by_key(|spans| spans.len())?;
    if fullest.len() <= SPANS_EASILY_SEEN {
        return None;
    }
    let mut part = Stretch { start: fullest[fullest.len() / 2].start, end: chart.duration() };
    for lane in chart.lanes() {
        if let Some(one_too_many) = part.spans(lane).nth(SPANS_IN_A_CLOSE_UP) {
            part.end = one_too_many.start;
        }
    }
    Some(part)
}

//! Bringing every rank's lane of a timeline to rank 0.
//!
//! A rank's message is its run's duration, and then three words for each span: its activity, start
//! and end. Times are in nanoseconds.

use std::time::Duration;

use gol_core::timeline::{Activity, Lane, Span, Timeline};
use gol_mpi::World;

/// What a band records. An activity travels as its place in this list.
const ACTIVITIES: [Activity; 4] =
    [Activity::Load, Activity::Exchange, Activity::Compute, Activity::Store];

/// On rank 0, a timeline with a lane for each rank, and elsewhere an empty one. Every rank must
/// call this, with the timeline of its one thread.
pub(super) fn gather(world: &World, own: &Timeline) -> Timeline {
    let mut all = Timeline::default();
    for message in world.gather(&to_words(own)) {
        all.duration = all.duration.max(Duration::from_nanos(message[0]));
        all.lanes.push(lane_from(&message[1..]));
    }
    all
}

fn to_words(own: &Timeline) -> Vec<u64> {
    let nanoseconds = |time: Duration| time.as_nanos() as u64;
    let mut words = vec![nanoseconds(own.duration)];
    for span in own.lanes.iter().flat_map(Lane::spans) {
        let place = ACTIVITIES.iter().position(|&activity| activity == span.activity);
        let place = place.expect("a band records only these activities");
        words.extend([place as u64, nanoseconds(span.start), nanoseconds(span.end)]);
    }
    words
}

fn lane_from(words: &[u64]) -> Lane {
    let mut lane = Lane::default();
    for &[place, start, end] in words.as_chunks().0 {
        lane.push(Span {
            activity: ACTIVITIES[place as usize],
            start: Duration::from_nanos(start),
            end: Duration::from_nanos(end),
        });
    }
    lane
}

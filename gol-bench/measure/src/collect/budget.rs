//! How long a measurement goes on, unless its rounds are fixed. It always has enough of them for an
//! interval, however long those take.

use crate::experiment::Experiment;

/// Its times are in seconds, and its deadlines count from the start of the whole measurement.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// A round is run only if it will be over by then.
    pub rounds: f64,
    /// The same for a run that is added to find steady cores.
    pub steady_runs: f64,
    /// No more rounds than this are run, however short they are.
    pub most_rounds: usize,
    /// How long the quickest run of an engine should be, in place of a share of the round.
    pub engine_run: Option<f64>,
    /// How many times its fixed costs a run should take.
    pub fixed_costs: f64,
    /// The rounds end once no interval is wider than this share of its figure. A verdict never
    /// stops so, since that makes intervals a little too narrow.
    pub tight: Option<f64>,
}

const USUAL: Budget = Budget {
    rounds: 22.0,
    steady_runs: 26.0,
    most_rounds: 15,
    engine_run: None,
    fixed_costs: 30.0,
    tight: None,
};
/// Whoever names the generations will wait out a longer bad spell.
const THOROUGH: Budget = Budget { steady_runs: 60.0, ..USUAL };
/// For a first screen. Its runs are short, so that there is time for many.
const BRIEF: Budget = Budget {
    rounds: 6.2,
    steady_runs: 6.4,
    most_rounds: 90,
    engine_run: Some(0.015),
    fixed_costs: 10.0,
    tight: Some(0.03),
};
/// That first screen has many more rows.
const OVERVIEW: Budget = Budget { rounds: 8.5, steady_runs: 9.5, fixed_costs: 30.0, ..BRIEF };
/// It has a table's worth of rows on each of its boards.
const BREAK_EVEN: Budget = Budget { rounds: 45.0, steady_runs: 50.0, ..OVERVIEW };

impl Budget {
    pub(super) fn of(experiment: &Experiment) -> Self {
        let spec = &experiment.spec;
        if spec.break_even.is_some() {
            BREAK_EVEN
        } else if spec.generations.is_some() {
            THOROUGH
        } else if spec.requirement.is_some() {
            USUAL
        } else if spec.overview {
            OVERVIEW
        } else if experiment.is_brief {
            BRIEF
        } else {
            USUAL
        }
    }
}

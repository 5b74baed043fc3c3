//! A kernel of your own, which sums each column once. It is checked, and then timed beside ours.

use gol_bench::{Experiment, Format, Workload};
use gol_core::kernel::{self, Builtin};
use gol_core::{Cell, Rule, Size, Soup, conformance};

/// The three rows have a ghost cell at each end, so `next[x]` is the future of `row[x + 1]`.
fn sliding_sum(rule: Rule, rows: [&[Cell]; 3], next: &mut [Cell]) {
    let live_in_column = |x: usize| rows.iter().filter(|row| row[x].is_live()).count();
    let mut left = live_in_column(0);
    let mut middle = live_in_column(1);
    for x in 0..next.len() {
        let right = live_in_column(x + 2);
        let cell = rows[1][x + 1];
        let neighbours = left + middle + right - usize::from(cell.is_live());
        next[x] = rule.next(cell, neighbours);

        // The window slides on, and keeps two of its three sums.
        left = middle;
        middle = right;
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sliding = kernel::from_rows("sliding", sliding_sum);
    conformance::check_kernel(sliding.clone())?;

    let workload = Workload::soup(Soup::new(1), Size::new(512, 512)?);
    let record = Experiment::compare(workload).kernel(Builtin::NAIVE).kernel(sliding).run()?;
    print!("{}", record.render(Format::Table));
    Ok(())
}

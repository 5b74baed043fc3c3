//! A kernel of your own, which sums each column once. It is checked, and then timed beside ours.

use gol_bench::{Experiment, Format, Workload};
use gol_core::kernel::{self, Builtin};
use gol_core::{Cell, Rule, Size, Soup, conformance};

/// The three rows have a ghost cell at each end, so `next[x]` is the future of `row[x + 1]`.
fn sliding_sum(rule: Rule, rows: [&[Cell]; 3], next: &mut [Cell]) {
    let column = |x: usize| rows.iter().filter(|row| row[x].is_live()).count();
    let (mut left, mut middle) = (column(0), column(1));
    for (x, next) in next.iter_mut().enumerate() {
        let (cell, right) = (rows[1][x + 1], column(x + 2));
        *next = rule.next(cell, left + middle + right - usize::from(cell.is_live()));
        (left, middle) = (middle, right);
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

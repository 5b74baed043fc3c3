//! An engine that does its own splitting, loading, exchanging and storing, as the manual of release
//! 0.1.0 has it.

use gol_core::conformance::Suite;
use gol_core::kernel::Builtin;
use gol_core::{Board, Control, Edges, Engine, Error, Outcome, Plan, Rule, Settings, Side};

struct ForkJoin(Settings);

impl Engine for ForkJoin {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        let plan = Plan::new(board, generations, &self.0)?;
        let mut shares = plan.split(board)?;
        let mut bands = Vec::new();
        for (worker, rows) in shares.iter().enumerate() {
            bands.push(plan.load(worker, rows)?);
        }
        let mut rim = Vec::new();
        let mut done = 0;

        for generations in plan.rounds() {
            if control.is_stopped() {
                break;
            }
            for worker in 0..plan.workers() {
                for side in Side::BOTH {
                    bands[plan.neighbour(worker, side)].edge(side.opposite(), &mut rim);
                    bands[worker].set_ghosts(side, &rim);
                }
            }
            std::thread::scope(|scope| {
                for band in &mut bands {
                    scope.spawn(move || band.advance(generations));
                }
            });
            done += generations as u64;
        }

        for (band, rows) in bands.iter_mut().zip(&mut shares) {
            band.store(rows);
        }
        Ok(plan.outcome(done))
    }
}

#[test]
fn it_conforms_though_it_passes_on_a_panic_and_reports_no_progress() {
    let suite = Suite::new().with_kernel(Builtin::GHOST).with_rules([Rule::CONWAY]);
    suite.with_edges([Edges::Torus]).check(ForkJoin).unwrap();
}

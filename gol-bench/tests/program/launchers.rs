//! Commands that share no work, started as several copies by `mpirun` or `srun`.

use crate::{Desk, PROGRAM};

/// What a small run says on standard error, with a launcher's `variables`.
fn said_under(variables: &str) -> String {
    let job = format!("{variables} {PROGRAM} run --size 9 -g 1");
    Desk::new().start("env", &job, "").exits(0).says("live cells").err
}

#[test]
fn the_first_of_several_copies_says_that_each_does_the_whole_job() {
    for variables in [
        "OMPI_COMM_WORLD_RANK=0 OMPI_COMM_WORLD_SIZE=4",
        "PMI_RANK=0 PMI_SIZE=4",
        "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4",
        "PMI_RANK=0 PMI_SIZE=4 SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2",
    ] {
        let said = said_under(variables);
        assert!(said.contains("4 copies") && said.contains("run -e mpi"), "{variables}: {said}");
        assert_eq!(said.contains("--features mpi"), !cfg!(feature = "mpi"));
    }
}

#[test]
fn later_copies_and_lone_ones_say_nothing() {
    for variables in [
        "PMI_RANK=3 PMI_SIZE=4",
        "PMI_RANK=0 PMI_SIZE=1 SLURM_STEP_NUM_TASKS=4",
        "PMI_SIZE=many",
        "SLURM_PROCID=0 SLURM_NTASKS=4",
        "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4 SLURM_PTY_PORT=1",
    ] {
        assert_eq!(said_under(variables), "", "{variables}");
    }
}

//! A record's columns for programs, with every figure in full.

use gol_exec::Kind;
use gol_sheet::Column;

use crate::record::{Losses, Row};

/// Scripts rely on these titles and their order, so a new one goes at the end.
pub(super) fn for_programs() -> Vec<Column<'static, Row>> {
    let mut columns = vec![
        Column::text("engine", |row: &Row| row.engine.clone()),
        Column::text("kernel", |row: &Row| row.kernel.clone().unwrap_or_default()),
        Column::exact("threads", |row: &Row| Some(row.threads)),
        Column::exact("depth", |row: &Row| row.depth),
        Column::exact("width", |row: &Row| Some(row.width)),
        Column::exact("height", |row: &Row| Some(row.height)),
        Column::exact("generations", |row: &Row| Some(row.generations)),
        Column::text("status", |row: &Row| row.status.key()),
    ];
    columns.extend(Column::with_ends("median", |row: &Row| (row.median, row.median_interval)));
    columns.extend(Column::with_ends("speedup", |row: &Row| (row.speedup, row.speedup_interval)));
    columns.extend(Column::with_ends("efficiency", |row: &Row| {
        (row.efficiency, row.efficiency_interval)
    }));
    columns.extend([
        Column::exact("rate", |row: &Row| row.rate),
        Column::text("rate_is", |row: &Row| {
            if row.kind == Kind::Skipping { "effective" } else { "computed" }.into()
        }),
        Column::exact("versus_fastest", |row: &Row| row.versus_fastest),
        Column::exact("karp_flatt", |row: &Row| row.karp_flatt),
        Column::exact("amdahl", |row: &Row| row.amdahl),
        Column::exact("wait_share", |row: &Row| row.wait_share),
        Column::text("timing", |row: &Row| row.timing.key()),
        Column::exact("process_seconds", |row: &Row| row.process_seconds),
        Column::exact("cpu_over_wall", |row: &Row| row.cpu_over_wall),
        Column::exact("oversubscribed", |row: &Row| Some(row.oversubscribed)),
        Column::text("digest", |row: &Row| row.digest.clone().unwrap_or_default()),
    ]);
    columns.extend(Column::with_ends("adjusted_efficiency", |row: &Row| {
        (row.adjusted_efficiency, row.adjusted_efficiency_interval)
    }));
    columns.extend([
        Column::exact("self_efficiency", |row: &Row| row.self_efficiency),
        Column::exact("busy_cpus", |row: &Row| row.busy_cpus),
        Column::text("cause", |row: &Row| row.cause.map(|it| it.to_string()).unwrap_or_default()),
    ]);
    for (cause, _) in Losses::default().by_cause() {
        let title = format!("loss_{cause}").replace('-', "_");
        columns.push(Column::exact(&title, move |row: &Row| Some(row.losses?.to(cause))));
    }
    columns.extend([
        Column::exact("loss_baseline", |row: &Row| Some(row.losses?.baseline)),
        Column::text("warnings", |row: &Row| row.warnings.join(" | ")),
        Column::exact("peak_memory_bytes", |row: &Row| row.peak_memory_bytes),
        Column::text("variant", |row: &Row| row.variant.clone().unwrap_or_default()),
        Column::text("checked_against", |row: &Row| {
            row.checked_against.clone().unwrap_or_default()
        }),
    ]);
    columns
}

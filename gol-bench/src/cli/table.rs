//! The flags that shape a table.

use clap::Args;

#[derive(Args)]
pub(super) struct TableArgs {
    /// Also show what each parallel row lost to each cause
    #[arg(long)]
    pub explain: bool,
}

//! Saves an animation of the variant, and prints its efficiency table.

use std::error::Error;
use std::fs;

use gol_bench::{Experiment, Format, Workload, timeline};
use gol_core::{Control, GridEngine};
use gol_io::Painter;
use my_variant::{colour, soup};

fn main() -> Result<(), Box<dyn Error>> {
    save_animation()?;

    println!("Timing, for about half a minute...\n");
    let record = Experiment::scale(Workload::grid("a soup", soup(1024)?))
        .require("75%@4".parse()?)
        .with_timelines()
        .run()?;
    print!("{}", record.render(Format::Table));
    fs::write("run.json", record.render(Format::Json))?; // For `gol-bench report`.
    fs::write("efficiency.svg", record.plot())?;
    fs::write("timeline.svg", timeline::svg(&record.timeline_charts()))?;
    println!("\nSaved variant.gif, run.json, efficiency.svg and timeline.svg.");

    if record.all_right() { Ok(()) } else { Err("an engine gave a wrong answer".into()) }
}

fn save_animation() -> Result<(), Box<dyn Error>> {
    let mut grid = soup(150)?;
    let painter = Painter::new(colour);
    let mut animation = painter.animation("variant.gif", grid.size())?;

    let engine = gol_threads::GameOfLife::default();
    let generations = 60;
    let every = 1;
    engine.observe_grid(&mut grid, generations, every, &Control::new(), |_, grid| {
        animation.add(grid);
    })?;
    Ok(animation.finish()?)
}

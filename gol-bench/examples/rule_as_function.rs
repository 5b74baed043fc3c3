//! A rule that B/S cannot express, under three engines: immortals protect their neighbours.

use gol_core::{Cell, Control, Engine, Error, Rule, Settings, Size, Soup, kernel};

fn sanctuary(cell: Cell, neighbours: [Cell; 8]) -> Cell {
    if cell == Cell::Alive && neighbours.contains(&Cell::Immortal) {
        return Cell::Alive;
    }
    let live = neighbours.iter().filter(|neighbour| neighbour.is_live()).count();
    Rule::CONWAY.next(cell, live)
}

fn main() -> Result<(), Error> {
    let kernel = kernel::from_fn("sanctuary", sanctuary);
    let settings = Settings::new().with_kernel(kernel).with_threads(2);
    let engines: [(&str, &dyn Engine); 3] = [
        ("seq", &gol_seq::GameOfLife::new(settings.clone())),
        ("threads", &gol_threads::GameOfLife::new(settings.clone())),
        ("rayon", &gol_rayon::GameOfLife::new(settings)),
    ];
    for (name, engine) in engines {
        let mut board = Soup::new(1).with_immortals(0.01)?.board(Size::new(200, 200)?)?;
        engine.advance(&mut board, 100, &Control::new())?;
        println!("{name:8} {} live cells, digest {}", board.population(), board.digest());
    }
    Ok(())
}

//! A student's program, with the quirk that its first argument names. Tests build it with rustc.
//!
//! It reads a course file, and prints the grid. It starts no threads, but errs as it would with
//! those of `GOL_THREADS`. Under a name that is not below, such as `right`, it is right.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsFd;
use std::process::Command;
use std::time::Duration;

const DEAD: usize = 0;
const ALIVE: usize = 1;
const IMMORTAL: usize = 2;

/// The steps down and across from a cell to each of its neighbours.
const NEIGHBOURS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// Longer than any test waits, yet nothing is left for ever if a test fails.
const HANG: Duration = Duration::from_secs(600);

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let &[side, ref cells @ .., generations] = numbers.as_slice() else {
        panic!("this is no course file");
    };
    let submission = Submission {
        quirk: std::env::args().nth(1).unwrap(),
        threads: std::env::var("GOL_THREADS").unwrap().parse().unwrap(),
        side,
    };

    submission.start();
    let board = submission.advance(cells.to_vec(), generations);
    submission.print(&board);
}

struct Submission {
    quirk: String,
    threads: usize,
    side: usize,
}

impl Submission {
    fn is(&self, quirk: &str) -> bool {
        self.quirk == quirk
    }

    /// The quirks that show before any cell is computed.
    fn start(&self) {
        match self.quirk.as_str() {
            "crashes" if self.threads > self.side => crash(),
            "hangs" => hang_with_a_child(),
            "chatty" => println!("Generation 0:"),
            "endless" => while std::io::stdout().write_all(&[b'0'; 1 << 16]).is_ok() {},
            "huge" => pretend_to_write_a_gibibyte(),
            _ => {}
        }
    }

    fn advance(&self, mut board: Vec<usize>, generations: usize) -> Vec<usize> {
        let generations = match self.quirk.as_str() {
            "always-steps" => generations.max(1),
            "byte-counter" => generations % 256,
            _ => generations,
        };
        if self.is("reports") && generations == 0 {
            // With so long a start-up, no delay on a busy machine can contradict its report.
            std::thread::sleep(Duration::from_millis(200));
        }
        let mut previous = Vec::new();
        for generation in 0..generations {
            let next = self.step(&board, generation);
            // It sees a period of two, and forgets that the phase still matters.
            if self.is("stops-early") && next == previous {
                return next;
            }
            previous = board;
            board = next;
        }
        board
    }

    fn step(&self, board: &[usize], generation: usize) -> Vec<usize> {
        let mut rows = self.side;
        if self.is("remainder-rows") {
            rows -= self.side % self.threads;
        }
        let mut next = board.to_vec();
        for y in 0..rows {
            let reads_new_cells = self.is("in-place") || self.races_at(generation, y);
            for x in 0..self.side {
                let source = if reads_new_cells { &next } else { board };
                let live = self.live_neighbours(source, x, y);
                let index = y * self.side + x;
                next[index] = self.next_cell(board[index], live);
            }
        }
        next
    }

    /// Like a real race, it spoils only one row, now and then, and needs threads and a large board.
    fn races_at(&self, generation: usize, y: usize) -> bool {
        let can_race = self.is("race") && self.threads > 1 && self.side > 200;
        can_race && generation == 5 && y == self.side / 2 && is_every_second_time()
    }

    fn live_neighbours(&self, board: &[usize], x: usize, y: usize) -> usize {
        let mut live = 0;
        for (down, across) in NEIGHBOURS {
            let (row, wraps_y) = self.wrap(y as isize + down);
            let (column, wraps_x) = self.wrap(x as isize + across);
            let cell = board[row * self.side + column];
            live += match self.quirk.as_str() {
                "sums-immortals" => cell,
                "no-wrap" if wraps_x || wraps_y => 0,
                "corner-immortal" if wraps_x && wraps_y && cell == IMMORTAL => 0,
                "word-boundary" if !wraps_x && column / 64 != x / 64 => 0,
                // On a side of two, the cells before and after are one cell, which counts twice.
                "neighbours-once" if self.side == 2 && (down == 1 || across == 1) => 0,
                _ => usize::from(cell != DEAD),
            };
        }
        live
    }

    /// The place on the torus, and whether it lay past an edge.
    fn wrap(&self, place: isize) -> (usize, bool) {
        match place {
            -1 => (self.side - 1, true),
            _ if place as usize == self.side => (0, true),
            _ => (place as usize, false),
        }
    }

    fn next_cell(&self, cell: usize, live_neighbours: usize) -> usize {
        match (cell, live_neighbours) {
            (IMMORTAL, 8) if self.is("crowded-immortal") => DEAD,
            (IMMORTAL, _) => IMMORTAL,
            (DEAD, 6) if self.is("high-life") => ALIVE,
            (ALIVE, 2) | (_, 3) => ALIVE,
            _ => DEAD,
        }
    }

    fn print(&self, board: &[usize]) {
        if self.is("count") {
            let population = board.iter().filter(|&&cell| cell != DEAD).count();
            println!("{population} live cells, in 0.5 s");
            return;
        }

        let line_end = if self.is("no-trailing-space") { "\n" } else { " \n" };
        let mut grid = String::new();
        for row in board.chunks(self.side) {
            let cells: Vec<String> = row.iter().map(usize::to_string).collect();
            grid += &cells.join(" ");
            grid += line_end;
        }
        print!("{grid}");

        if self.is("reports") {
            // A time that scales perfectly, so that tests can expect exact figures.
            let seconds = 0.008 / self.threads as f64;
            std::thread::sleep(Duration::from_secs_f64(seconds));
            eprintln!("seconds: {seconds}");
        } else if self.is("boasts") {
            eprintln!("seconds: 900");
        }
    }
}

/// True the first time. A file in the current folder keeps the count from run to run.
fn is_every_second_time() -> bool {
    std::fs::remove_file("raced").is_err() && std::fs::write("raced", "").is_ok()
}

/// As a panic does, but without the time that a backtrace takes.
fn crash() {
    eprintln!("a thread has no rows");
    std::process::exit(101);
}

/// A check repeats a failure dozens of times, and a hole in the file costs nothing to write.
fn pretend_to_write_a_gibibyte() {
    let output = File::from(std::io::stdout().as_fd().try_clone_to_owned().unwrap());
    output.set_len(1 << 30).unwrap();
    std::process::exit(0);
}

/// Starts a child, leaves its process number in the file `child`, and waits for it.
fn hang_with_a_child() {
    let mut child = Command::new("sleep").arg(HANG.as_secs().to_string()).spawn().unwrap();
    // By a rename, so that the file is whole or absent whenever this program is ended.
    std::fs::write("child.part", child.id().to_string()).unwrap();
    std::fs::rename("child.part", "child").unwrap();
    child.wait().unwrap();
}

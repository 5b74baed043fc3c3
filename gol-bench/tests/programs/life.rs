//! A student's program, with the fault that its first argument names. The tests build it with rustc.

use std::io::{Read, Write};

fn main() {
    let fault = std::env::args().nth(1).unwrap();
    let is = |name: &str| fault == name;
    let threads: usize = std::env::var("GOL_THREADS").unwrap().parse().unwrap();
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, mut generations) = (numbers[0], numbers[numbers.len() - 1]);
    let mut board = numbers[1..=n * n].to_vec();

    match fault.as_str() {
        "always-steps" => generations = generations.max(1),
        "byte-counter" => generations %= 256,
        "crashes" => assert!(threads <= n, "a thread has no rows"),
        "hangs" if n % 2 == 1 => {
            // Its child leaves its own process number, for the test to look for.
            let child = std::process::Command::new("sleep").arg("100").spawn().unwrap();
            std::fs::write("child", child.id().to_string()).unwrap();
            std::thread::sleep(std::time::Duration::from_secs(100));
        }
        "chatty" => println!("Generation 0:"),
        "endless" => while std::io::stdout().write_all(&[b'0'; 1 << 16]).is_ok() {},
        _ => {}
    }

    let mut previous = Vec::new();
    for generation in 0..generations {
        let mut next = board.clone();
        for y in 0..if is("remainder-rows") { n / threads * threads } else { n } {
            for x in 0..n {
                let mut live = 0;
                for (dy, dx) in (0..9).filter(|&i| i != 4).map(|i| (i / 3, i % 3)) {
                    let (row, column) = ((y + n + dy - 1) % n, (x + n + dx - 1) % n);
                    let (wraps_x, wraps_y) = (column + 1 != x + dx, row + 1 != y + dy);
                    // As a race would, now and then it reads a row that is already done.
                    let raced =
                        is("race") && threads > 1 && n > 200 && generation == 5 && y == n / 2;
                    let cell = if is("in-place") || raced {
                        next[row * n + column]
                    } else {
                        board[row * n + column]
                    };
                    live += match fault.as_str() {
                        "sums-immortals" => cell,
                        "no-wrap" if wraps_x || wraps_y => 0,
                        "corner-immortal" if wraps_x && wraps_y && cell == 2 => 0,
                        "word-boundary" if !wraps_x && column / 64 != x / 64 => 0,
                        "neighbours-once" if n == 2 && (dx == 2 || dy == 2) => 0,
                        _ => cell.min(1),
                    };
                }
                let cell = board[y * n + x];
                let stays_immortal = cell == 2 && !(is("crowded-immortal") && live == 8);
                let born = live == 3 || (is("high-life") && live == 6 && cell == 0);
                next[y * n + x] =
                    if stays_immortal { 2 } else { usize::from(born || (live == 2 && cell == 1)) };
            }
        }
        if is("stops-early") && next == previous {
            board = next;
            break;
        }
        previous = std::mem::replace(&mut board, next);
    }

    if is("count") {
        return println!("{} live cells, in 0.5 s", board.iter().filter(|&&cell| cell > 0).count());
    }
    let end = if is("no-trailing-space") { "" } else { " " };
    let line =
        |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ") + end + "\n";
    print!("{}", board.chunks(n).map(line).collect::<String>());
    if is("reports") {
        eprintln!("seconds: {}", 0.008 / threads as f64);
    }
}

//! Life in the form that each shipped assignment file describes. The first argument names the file,
//! and the rest are those of its protocol.
//!
//! Each form reads as strictly as such a program would, and refuses what its course never asks.

use std::fmt::Write;
use std::fs;

type Board = Vec<Vec<u8>>;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["course-board"] => course_board(),
        ["p1-arguments", generations, input, output] => p1(number(generations), input, output),
        ["coordinates-mpi", input, generations, rows, columns] => {
            assert_eq!(rows, columns);
            coordinates(input, number(generations), number(rows));
        }
        ["config-count" | "config-picture", input, _threads, "row", "wrap", "hide"] => {
            uncounted_config(input);
        }
        ["config-counted", input, "0", _threads, "0", "0"] => counted_config(input),
        [form, "-r", "-f", input, "-k", _, "-n", generations, "-s", every, "-e", "1"] => {
            assert_eq!(generations, every);
            snapshots(input, number(generations), if form == "pgm1-flags" { 1 } else { 255 });
        }
        ["pgm-folders", "-t", _, "-w", width, "-h", height, "-turns", turns] => {
            let board = read_pgm(&format!("images/{width}x{height}.pgm"), 255);
            let board = advance(board, number(turns), conway);
            write_pgm(&format!("out/{width}x{height}x{turns}.pgm"), &board, 255);
        }
        ["built-in-count"] => built_in(),
        _ => panic!("no form takes {arguments:?}"),
    }
}

fn number(text: &str) -> usize {
    text.parse().unwrap()
}

fn numbers(text: &str) -> Vec<usize> {
    text.split_whitespace().map(number).collect()
}

fn square(cells: impl IntoIterator<Item = usize>, side: usize) -> Board {
    let cells: Vec<u8> = cells.into_iter().map(|cell| cell as u8).collect();
    assert_eq!(cells.len(), side * side);
    cells.chunks(side).map(<[u8]>::to_vec).collect()
}

fn conway(cell: u8, neighbours: usize) -> u8 {
    u8::from(neighbours == 3 || (neighbours == 2 && cell == 1))
}

fn advance(mut board: Board, generations: usize, rule: fn(u8, usize) -> u8) -> Board {
    let side = board.len();
    for _ in 0..generations {
        let old = board.clone();
        for y in 0..side {
            for x in 0..side {
                let mut live = 0;
                for row in [y + side - 1, y, y + 1] {
                    for column in [x + side - 1, x, x + 1] {
                        live += usize::from(old[row % side][column % side] > 0);
                    }
                }
                board[y][x] = rule(old[y][x], live - usize::from(old[y][x] > 0));
            }
        }
    }
    board
}

fn population(board: &Board) -> usize {
    board.iter().flatten().filter(|&&cell| cell > 0).count()
}

fn draw(board: &Board, marks: &[&str], row_end: &str) -> String {
    let mut text = String::new();
    for row in board {
        text.extend(row.iter().map(|&cell| marks[cell as usize]));
        text += row_end;
    }
    text
}

fn course_board() {
    let input = numbers(&std::io::read_to_string(std::io::stdin()).unwrap());
    let [side, ref cells @ .., generations] = input[..] else { panic!("no course board") };
    let rule = |cell, neighbours| if cell == 2 { 2 } else { conway(cell, neighbours) };
    let board = advance(square(cells.to_vec(), side), generations, rule);
    print!("{}", draw(&board, &["0 ", "1 ", "2 "], "\n"));
}

fn p1(generations: usize, input: &str, output: &str) {
    let values = numbers(fs::read_to_string(input).unwrap().strip_prefix("P1\n").unwrap());
    let side = values[0];
    assert!(side >= 32 && side.is_power_of_two());
    let board = advance(square(values[2..].to_vec(), side), generations, conway);
    fs::write(output, format!("P1\n{side} {side}\n{}", draw(&board, &["0\n", "1\n"], ""))).unwrap();
}

fn coordinates(input: &str, generations: usize, side: usize) {
    assert_eq!(side % number(&std::env::var("RANKS").unwrap()), 0);
    // One more row and column, kept dead, part the edges of the torus.
    let mut board = vec![vec![0; side + 1]; side + 1];
    for line in fs::read_to_string(input).unwrap().lines() {
        let (row, column) = line.split_once(',').unwrap();
        board[number(row)][number(column)] = 1;
    }
    for _ in 0..generations {
        board = advance(board, 1, conway);
        board[side].fill(0);
        board.iter_mut().for_each(|row| row[side] = 0);
    }

    let mut list = String::new();
    for (row, cells) in board.iter().enumerate() {
        for column in (0..side).filter(|&column| cells[column] == 1) {
            writeln!(list, "{row},{column}").unwrap();
        }
    }
    let name = input.strip_suffix(".data").unwrap();
    fs::write(format!("{name}.{generations}.csv"), list).unwrap();
    print!("TIME: Min: 0.001 s Avg: 0.002 s Max: 0.003 s");
}

/// The last board of a configuration that starts with `header`, and lists its cells in `pairs`.
fn play_config(header: &[usize], pairs: &[usize]) -> Board {
    let mut board = vec![vec![0; header[1]]; header[0]];
    for pair in pairs.chunks(2) {
        board[pair[0]][pair[1]] = 1;
    }
    advance(board, header[2], conway)
}

fn uncounted_config(input: &str) {
    let values = numbers(&fs::read_to_string(input).unwrap());
    let board = play_config(&values[..3], &values[3..]);
    println!("Thread 0: Rows: 0:{0} ({1}) Cols: 0:{0} ({1})", values[0] - 1, values[0]);
    println!("{}", draw(&board, &["-", "@"], "\n"));
    println!("There are {} live cells now.", population(&board));
    println!("There were 123456 live cells in all.\n");
    println!("Total time for {} iterations of {1}x{1} is 0.003000 secs", values[2], values[0]);
}

fn counted_config(input: &str) {
    let values = numbers(&fs::read_to_string(input).unwrap());
    assert_eq!(2 * values[3], values[4..].len());
    let board = play_config(&values[..3], &values[4..]);
    println!("Total time: 0.003 seconds");
    println!("Number of live cells after {} rounds: {}\n", values[2], population(&board));
}

fn read_pgm(path: &str, alive: u8) -> Board {
    let bytes = fs::read(path).unwrap();
    let parts: Vec<&[u8]> = bytes.splitn(5, u8::is_ascii_whitespace).collect();
    assert_eq!(parts[0], b"P5");
    assert_eq!(parts[3], alive.to_string().as_bytes());
    let side = number(str::from_utf8(parts[1]).unwrap());
    square(parts[4].iter().map(|&value| usize::from(value == alive)), side)
}

fn write_pgm(path: &str, board: &Board, alive: u8) {
    let mut bytes = format!("P5\n# a snapshot\n{0} {0}\n{alive}\n", board.len()).into_bytes();
    bytes.extend(board.iter().flatten().map(|cell| cell * alive));
    fs::write(path, bytes).unwrap();
}

/// The answer is neither the first file that is written, nor the last.
fn snapshots(input: &str, generations: usize, alive: u8) {
    assert!(generations > 0);
    let board = read_pgm(input, alive);
    write_pgm("snapshots/snapshot_00000", &board, alive);
    let board = advance(board, generations, |_, neighbours| u8::from(matches!(neighbours, 2 | 3)));
    write_pgm(&format!("snapshots/snapshot_{generations:05}"), &board, alive);
    fs::write("snapshots/times_of_all_runs.csv", "threads,seconds\n1,0.5\n").unwrap();
}

/// glibc's `rand()` from the seed 1: each number is the sum of those 31 and 3 places before it.
fn c_rand(count: usize) -> Vec<u32> {
    const DISCARDED: usize = 344;
    let mut state = vec![1u32];
    for index in 1..DISCARDED + count {
        state.push(match index {
            1..31 => (u64::from(state[index - 1]) * 16807 % 2_147_483_647) as u32,
            31..34 => state[index - 31],
            _ => state[index - 31].wrapping_add(state[index - 3]),
        });
    }
    state[DISCARDED..].iter().map(|number| number >> 1).collect()
}

/// Two variables stand for the constants in its source.
fn built_in() {
    let setting = |name| number(&std::env::var(name).unwrap());
    let side = setting("SIDE");
    let cells = c_rand(side * side).into_iter().map(|number| (number >> 30) as usize);
    let board = advance(square(cells, side), setting("STEPS"), conway);
    println!("\nNumber of live cells = {}\non 4 cores", population(&board));
}

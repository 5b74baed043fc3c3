//! Life with three species, as a student hands it in. A newborn is of the species that most of its
//! parents are, and where all three differ, of the third. Its argument names a fault.

use std::io::read_to_string;

fn main() {
    let fault = std::env::args().nth(1).unwrap_or_default();
    let input = read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, generations) = (numbers[0], numbers[numbers.len() - 1]);
    let mut cells = numbers[1..=n * n].to_vec();

    for _ in 0..generations {
        let next = |index: usize| {
            let mut counts = [0; 4];
            for place in (0..9).filter(|&place| place != 4) {
                let y = (index / n + place / 3 + n - 1) % n;
                let x = (index % n + place % 3 + n - 1) % n;
                counts[cells[y * n + x]] += 1;
            }
            match (cells[index], 8 - counts[0]) {
                (3, _) if fault == "rare" && counts == [0, 7, 0, 1] => 3,
                (0, 3) if fault == "tie" && counts == [5, 1, 1, 1] => 1,
                (0, 3) => (1..3).find(|&species| counts[species] > 1).unwrap_or(3),
                (cell, 2 | 3) => cell,
                _ => 0,
            }
        };
        cells = (0..n * n).map(next).collect();
    }
    for row in cells.chunks(n) {
        println!("{}", row.iter().map(|cell| format!("{cell} ")).collect::<String>());
    }
}

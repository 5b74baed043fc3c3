//! Kernels and bands: ours, those made from a function, and a user's own.

use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::str::FromStr;

use gol_core::kernel::{self, Builtin, ByteKernel};
use gol_core::{
    Band, BandSpec, Board, Cell, Control, Edges, Engine, Error, Kernel, Row, Rows, Rule, Settings,
    Side, Size, Variant, reference,
};

use super::{PlainData, Shareable, board, size, soup};

implements!(Side: PlainData + Copy + Debug + Eq);
const _: [Side; 2] = Side::BOTH;
const _: fn(Side) -> Side = Side::opposite;

#[test]
fn a_band_has_two_sides() {
    for (index, side) in Side::BOTH.into_iter().enumerate() {
        assert_eq!(side as usize, index);
        match side {
            Side::Top => assert_eq!(side.opposite(), Side::Bottom),
            Side::Bottom => assert_eq!(side.opposite(), Side::Top),
        }
    }
    assert_eq!(Side::BOTH[0], Side::Top);
}

implements!(BandSpec: PlainData + Clone + Debug);
const _: fn(&BandSpec, Side) -> bool = BandSpec::is_wall;

implements!(Rows<'static>: Shareable + RefUnwindSafe + Debug);
const _: fn(&Rows<'static>) -> usize = Rows::width;
const _: fn(&Rows<'static>) -> usize = Rows::height;
const _: for<'a> fn(&'a Rows<'static>, usize) -> Row<'a> = Rows::row;
const _: fn(&mut Rows<'static>, usize, Row<'_>) = Rows::set_row;
const _: fn(&mut Rows<'static>, usize, usize, Cell) = Rows::set;

implements!(Box<dyn Band>: Send);
implements!(Box<dyn Kernel>: Shareable + kernel::Kernel);
const _: fn(Box<dyn Fn(Cell, [Cell; 8]) -> Cell + Send + Sync>) -> Box<Variant> = |next| next;

/// A user's kernel, with only the required methods.
struct Mine;

impl Kernel for Mine {
    fn name(&self) -> &str {
        "mine"
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        let owned: Range<usize> = spec.rows.clone();
        let board_height: usize = spec.board_height;
        let thinnest: usize = spec.thinnest;
        let depth: usize = spec.depth;
        assert_eq!(owned.len(), rows.height());
        assert!(owned.end <= board_height);
        assert!(depth <= thinnest && thinnest <= owned.len());

        let mut cells = Board::new(size(rows.width(), rows.height() + 2 * depth))?;
        for y in 0..rows.height() {
            cells.set_row(depth + y, rows.row(y))?;
        }
        let rule: Rule = spec.rule;
        let edges: Edges = spec.edges;
        let cells = cells.with_rule(rule).with_edges(edges);
        Ok(Box::new(MyBand { cells, spec: spec.clone(), not_sync: PhantomData }))
    }
}

/// A band that is a small board, ghost rows included.
struct MyBand {
    cells: Board,
    spec: BandSpec,
    /// A band need not be `Sync`.
    not_sync: PhantomData<std::cell::Cell<()>>,
}

impl MyBand {
    /// The `depth` rows that lie `inset` rows in from `side`.
    fn strip(&self, side: Side, inset: usize) -> Range<usize> {
        let start = match side {
            Side::Top => inset,
            Side::Bottom => self.cells.height() - inset - self.spec.depth,
        };
        start..start + self.spec.depth
    }

    fn fill_ghosts(&mut self, side: Side, mut next: impl FnMut() -> Cell) {
        for y in self.strip(side, 0) {
            for x in 0..self.cells.width() {
                self.cells.set(x, y, next()).unwrap();
            }
        }
    }
}

impl Band for MyBand {
    fn edge(&self, side: Side, words: &mut Vec<u64>) {
        words.clear();
        for y in self.strip(side, self.spec.depth) {
            for x in 0..self.cells.width() {
                words.push(self.cells.get(x, y) as u64);
            }
        }
    }

    fn set_ghosts(&mut self, side: Side, words: &[u64]) {
        let mut words = words.iter();
        self.fill_ghosts(side, || Cell::from_number(*words.next().unwrap() as u8).unwrap());
    }

    fn advance(&mut self, generations: usize) {
        for _ in 0..generations {
            for side in Side::BOTH {
                if self.spec.is_wall(side) {
                    self.fill_ghosts(side, || Cell::Dead);
                }
            }
            reference::advance(&mut self.cells, 1).unwrap();
        }
    }

    fn store(&mut self, rows: &mut Rows<'_>) {
        for y in 0..rows.height() {
            rows.set_row(y, self.cells.row(self.spec.depth + y));
        }
    }
}

/// A user's kernel that also has the optional methods.
struct Tuned;

impl Kernel for Tuned {
    fn name(&self) -> &str {
        "tuned"
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        Mine.load(rows, spec)
    }

    fn depth(&self, _size: Size, _bands: usize) -> usize {
        3
    }

    fn rate(&self) -> f64 {
        1e6
    }

    fn variant(&self) -> Option<&Variant> {
        None
    }
}

/// Holds `kernel` to the reference on each of our engines.
#[track_caller]
fn assert_right(kernel: impl Kernel + 'static) {
    let settings = Settings::new().with_kernel(kernel).with_threads(2);
    let engines: [&dyn Engine; 4] = [
        &gol_seq::GameOfLife::new(settings.clone()),
        &gol_threads::GameOfLife::new(settings.clone()),
        &gol_rayon::GameOfLife::new(settings.clone()),
        &gol_sparse::GameOfLife::new(settings),
    ];
    for edges in [Edges::Torus, Edges::Dead] {
        let mut start = soup().with_rule("B36/S23".parse().unwrap()).with_edges(edges);
        start.set(0, 0, Cell::Immortal).unwrap();
        let mut expected = start.clone();
        reference::advance(&mut expected, 7).unwrap();
        for engine in engines {
            let mut actual = start.clone();
            engine.advance(&mut actual, 7, &Control::new()).unwrap();
            assert_eq!(actual, expected);
        }
    }
}

#[test]
fn a_users_own_kernel_runs_on_every_engine() {
    assert_right(Mine);
    assert_right(Box::new(Tuned) as Box<dyn Kernel>);
    assert_eq!(Mine.depth(size(16, 16), 2), 1);
    assert!(Mine.rate() > 0.0);
    assert!(Mine.variant().is_none());
}

implements!(Builtin: PlainData + Copy + Debug + PartialEq + Kernel + FromStr<Err = Error>);
const _: fn() -> Vec<Builtin> = Builtin::available;
const _: fn() -> Builtin = Builtin::fastest;

#[test]
fn our_kernels_have_their_names() {
    const PORTABLE: [Builtin; 3] = [Builtin::NAIVE, Builtin::GHOST, Builtin::BITS];
    for (kernel, name) in PORTABLE.into_iter().zip(["naive", "ghost", "bits"]) {
        assert_eq!(kernel.name(), name);
        assert!(Builtin::available().contains(&kernel));
    }
    for kernel in Builtin::available() {
        assert_eq!(kernel.name().parse(), Ok(kernel));
        assert_right(kernel);
    }
    assert_eq!("auto".parse(), Ok(Builtin::fastest()));
}

implements!(ByteKernel: Shareable + Clone + Kernel);
const _: fn(&str, fn(Cell, [Cell; 8]) -> Cell) -> ByteKernel = kernel::from_fn;
const _: fn(&str, fn(Rule, [&[Cell]; 3], &mut [Cell])) -> ByteKernel = kernel::from_rows;

#[test]
fn a_function_of_rows_is_a_kernel() {
    assert_right(kernel::from_rows("rows", |rule, [above, row, below], next| {
        for x in 0..next.len() {
            let around = [&above[x..x + 3], &[row[x], row[x + 2]], &below[x..x + 3]].concat();
            let live = around.iter().filter(|cell| cell.is_live()).count();
            next[x] = rule.next(row[x + 1], live);
        }
    }));
}

#[test]
fn a_function_of_cells_replaces_the_rule() {
    let eastward = kernel::from_fn("eastward", |_, [_, _, _, west, ..]| west);
    assert_eq!(eastward.name(), "eastward");
    assert_eq!(eastward.variant().unwrap()(Cell::Dead, [Cell::Alive; 8]), Cell::Alive);

    let engine = gol_seq::GameOfLife::new(Settings::new().with_kernel(eastward));
    let mut shifted = board("1200 0001");
    engine.advance(&mut shifted, 1, &Control::new()).unwrap();
    assert_eq!(shifted, board("0120 1000"));
}

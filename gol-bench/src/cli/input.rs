//! The board that a command starts from: a file, standard input, or a soup.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::{Args, ValueEnum};
use gol_core::{Size, Soup};
use gol_exec::machine::available_memory;
use gol_exec::machine::footprint::Footprint;
use gol_io::{FormatChoice, Loaded, ReadOptions, Suggestion};
use gol_measure::parse_share;

use super::console::{note, note_if_unused};
use super::rule_args::RuleArgs;
use crate::running::{Source, Start};

// The help of each flag repeats its default.
const DEFAULT_DENSITY: f64 = 0.5;
const DEFAULT_SEED: u64 = 1;

#[derive(Args, Clone)]
#[command(next_help_heading = "Soup")]
pub(super) struct SoupArgs {
    /// The share of cells that is alive [default: 50%]
    #[arg(long, value_name = "P", value_parser = parse_share)]
    density: Option<f64>,
    /// The share of all cells that is immortal [default: 0]
    #[arg(long, value_name = "P", value_parser = parse_share)]
    pub immortal: Option<f64>,
    /// The seed; it gives the same soup everywhere [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Draw the soup as a C course does, from glibc's rand()
    #[arg(long)]
    rng: Option<Rng>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rng {
    Glibc,
    GlibcParity,
}

impl SoupArgs {
    /// The soup that these flags describe, under the rule that `rule` names.
    pub(super) fn soup(&self, rule: &RuleArgs) -> anyhow::Result<Soup> {
        note_if_unused("--density", self.density.is_some() && self.rng.is_some(), "with --rng");
        let seed = self.seed.unwrap_or(DEFAULT_SEED);
        let soup = match self.rng {
            None => Soup::new(seed).with_density(self.density.unwrap_or(DEFAULT_DENSITY))?,
            Some(Rng::Glibc) => Soup::glibc(glibc_seed(seed)?),
            Some(Rng::GlibcParity) => Soup::glibc_parity(glibc_seed(seed)?),
        };
        Ok(soup
            .with_rule(rule.named().unwrap_or_default())
            .with_immortals(self.immortal.unwrap_or(0.0))?)
    }

    /// The flags for a soup that prints as `recipe`: `30% soup with 1% immortal, seed 7`.
    pub(super) fn from_recipe(recipe: &str) -> Option<Self> {
        let (cells, seed) = recipe.split_once(", seed ")?;
        let (kind, immortals) = cells.split_once(" soup")?;
        let mut flags =
            Self { density: None, immortal: None, seed: Some(seed.parse().ok()?), rng: None };
        match Rng::from_str(kind, false) {
            Ok(rng) => flags.rng = Some(rng),
            Err(_) => flags.density = Some(parse_share(kind).ok()?),
        }
        if !immortals.is_empty() {
            let share = immortals.strip_prefix(" with ")?.strip_suffix(" immortal")?;
            flags.immortal = Some(parse_share(share).ok()?);
        }
        Some(flags)
    }

    /// These flags, and those of `other` where they leave a choice.
    pub(super) fn or(&self, other: &Self) -> Self {
        let chooses_cells = self.density.is_some() || self.rng.is_some();
        let cells = if chooses_cells { self } else { other };
        Self {
            density: cells.density,
            rng: cells.rng,
            immortal: self.immortal.or(other.immortal),
            seed: self.seed.or(other.seed),
        }
    }

    pub(super) fn has_immortals(&self) -> bool {
        self.immortal.is_some_and(|share| share > 0.0)
    }

    /// For a board that is no soup: notes each of these flags that was given.
    pub(super) fn note_unused(&self) {
        for (flag, is_given) in self.given() {
            note_if_unused(
                flag,
                is_given,
                "on a board from a file; a soup needs --size and no file",
            );
        }
    }

    /// Each flag, and whether it was given.
    fn given(&self) -> [(&'static str, bool); 4] {
        let Self { density, immortal, seed, rng } = self;
        [
            ("--density", density.is_some()),
            ("--immortal", immortal.is_some()),
            ("--seed", seed.is_some()),
            ("--rng", rng.is_some()),
        ]
    }
}

fn glibc_seed(seed: u64) -> anyhow::Result<u32> {
    u32::try_from(seed).context("glibc's seed has 32 bits; give a smaller --seed")
}

/// The flags that say how to read a file.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "File")]
pub(super) struct ReadingArgs {
    /// FILE's format, such as grid, rle, row,col, x,y or picture:.X (dead, then alive); `?` lists
    /// them [default: told from its content]
    #[arg(long, value_name = "FORMAT")]
    from: Option<FormatChoice>,
    /// Swap FILE's dead and live cells
    #[arg(long)]
    invert: bool,
}

impl ReadingArgs {
    /// Whether the file is read as it would be without these flags.
    #[cfg(feature = "mpi")]
    pub(super) fn is_default(self) -> bool {
        self.from.is_none() && !self.invert
    }

    /// For a soup: notes each of these flags that was given.
    pub(super) fn note_unused(self) {
        note_if_unused("--from", self.from.is_some(), "on a soup");
        note_if_unused("--invert", self.invert, "on a soup");
    }
}

/// The flags that give `run` and `view` their one board.
#[derive(Args)]
pub(super) struct BoardArgs {
    /// A board or a pattern, in any format [default: standard input, or with --size a soup]
    pub file: Option<PathBuf>,
    /// N or WxH: the size of a soup, or of the board to place FILE on
    #[arg(long, allow_hyphen_values = true)]
    pub size: Option<Size>,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub soup: SoupArgs,
    #[command(flatten)]
    pub rule: RuleArgs,
}

impl BoardArgs {
    /// The size, if the board is a soup.
    pub(super) fn soup_size(&self) -> Option<Size> {
        if self.file.is_none() { self.size } else { None }
    }

    /// The board's file, which is `-` for standard input, unless the board is a soup.
    pub(super) fn path(&self) -> Option<&Path> {
        self.file.as_deref().or(self.size.is_none().then_some(Path::new("-")))
    }

    /// Makes or reads the board, if there is memory for the job.
    pub(super) fn load(&self, footprint: Footprint) -> anyhow::Result<Start> {
        match self.soup_size() {
            Some(size) => self.make_soup(size, footprint),
            None => self.read_board(footprint),
        }
    }

    fn make_soup(&self, size: Size, footprint: Footprint) -> anyhow::Result<Start> {
        ensure!(
            self.soup.given().iter().any(|&(_, is_given)| is_given) || !has_unread_file_on_stdin(),
            "--size alone makes a soup, but standard input is a file; to place that on the board, \
             name - as FILE, or for a soup add --seed 1"
        );
        self.reading.note_unused();
        let soup = self.soup.soup(&self.rule)?;
        footprint.under(soup.rule()).check_fits(size, self.soup.has_immortals())?;
        let board = soup.board(size)?;
        Ok(Start::fresh(self.rule.apply(board)))
    }

    fn read_board(&self, footprint: Footprint) -> anyhow::Result<Start> {
        if self.file.is_none() && std::io::stdin().is_terminal() {
            bail!(
                "no board was given. Usage: name a FILE, pipe one in, or ask for a soup with \
                 --size 100; --help has examples"
            );
        }
        self.soup.note_unused();
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        let loaded = read(path, self.size, self.reading, &self.rule)?;
        let footprint = footprint.under(loaded.board.rule());
        footprint.check_fits(loaded.board.size(), loaded.board.has_immortals())?;
        let Loaded { format, has_rule, comments, .. } = loaded;
        Ok(Start {
            source: Some(Source { format, has_rule, comments }),
            board: self.rule.apply(loaded.board),
            life_cycles: loaded.life_cycles,
            generation: loaded.generation,
        })
    }
}

/// Whether standard input was redirected from a file of which nothing has been read. A shell's loop
/// over the lines of a file has read some.
#[cfg(unix)]
fn has_unread_file_on_stdin() -> bool {
    use std::io::Seek;
    use std::os::fd::AsFd;

    let Ok(descriptor) = std::io::stdin().as_fd().try_clone_to_owned() else { return false };
    let mut input = std::fs::File::from(descriptor);
    input.metadata().is_ok_and(|facts| facts.is_file() && facts.len() > 0)
        && input.stream_position().is_ok_and(|position| position == 0)
}

#[cfg(not(unix))]
fn has_unread_file_on_stdin() -> bool {
    false
}

/// Reads a file, or standard input for `-`, and passes on the reader's notes.
pub(super) fn read(
    path: &Path,
    size: Option<Size>,
    reading: ReadingArgs,
    rule: &RuleArgs,
) -> anyhow::Result<Loaded> {
    let mut options = ReadOptions::default();
    options.size = size;
    options.from = reading.from;
    options.rule = rule.named();
    options.invert = reading.invert;
    options.memory = available_memory();
    options.spell_suggestion = as_flag;
    let loaded = if path == "-" {
        gol_io::read(std::io::stdin().lock(), &options).context("standard input")?
    } else {
        gol_io::open(path, &options)?
    };
    for line in &loaded.notes {
        note(line);
    }
    Ok(loaded)
}

/// Spells a reader's suggestion as the flag that makes that choice.
fn as_flag(suggestion: Suggestion) -> String {
    match suggestion {
        Suggestion::Size { width, height } => format!("--size {width}x{height}"),
        Suggestion::AnySize => "FILE --size WxH".into(),
        Suggestion::From(choice) => format!("--from {}", format_as_word(choice)),
        Suggestion::AnyFormat => "--from FORMAT".into(),
        Suggestion::Invert => "--invert".into(),
        Suggestion::AnyRule => "--rule or --states".into(),
        other => other.to_string(),
    }
}

/// A format's name as it is typed in a shell. A picture's marks may mean something there, but none
/// is a quote.
pub(super) fn format_as_word(choice: FormatChoice) -> String {
    if choice.marks.is_some() { format!("'{choice}'") } else { choice.to_string() }
}

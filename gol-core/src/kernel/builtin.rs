//! The kernels that come with the crate, and which of them this processor can run.

use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use fearless_simd::Level;

use super::bits::{self, Isa};
use super::byte_band::ByteBand;
use super::{BARRIER_SECONDS, Kernel, TileStep, many_states, textbook};
use crate::grid::stencil::best_level;
use crate::{Band, BandSpec, Error, Rows, Rule, Size};

// Round figures for `Kernel::rate`, a little above the medians measured on an AMD Zen 5.
const NAIVE_RATE: f64 = 3e8;
const GHOST_RATE: f64 = 6e9;

/// One of our kernels. Holding one proves that this processor can run it.
///
/// They all give the same cells, under any rule and edges, and differ only in speed.
///
/// | Name | Method |
/// |---|---|
/// | `naive` | A byte for each cell; neighbours by modulo |
/// | `ghost` | A byte for each cell, inside a ghost border |
/// | `bits` | A bit for each cell, 64 at a time |
/// | `avx2`, `avx512`, `neon` | `bits` on vectors of 256, 512 and 128 cells |
///
/// Under a rule of many states they all keep a byte for each cell. `naive` asks the rule about one
/// cell at a time, `bits` has only the vectors that every processor has, and the others are alike.
///
/// The first three run anywhere, and have constants. Parse a name to get any of them; `auto` is the
/// fastest. Parsing fails with [`Error::Invalid`] if the name is unknown, or if this processor
/// cannot run that kernel.
///
/// ```
/// use gol_core::kernel::Builtin;
/// use gol_core::{Kernel, Settings};
///
/// assert_eq!("auto".parse::<Builtin>()?, Builtin::fastest());
/// assert!("abacus".parse::<Builtin>().is_err());
///
/// let settings = Settings::new().with_kernel(Builtin::GHOST);
/// assert_eq!(settings.kernel().name(), "ghost");
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Builtin(Method);

#[derive(Clone, Copy, Debug)]
enum Method {
    Naive,
    Ghost,
    Bits(Isa),
}

impl Builtin {
    /// The `naive` kernel.
    pub const NAIVE: Self = Self(Method::Naive);
    /// The `ghost` kernel.
    pub const GHOST: Self = Self(Method::Ghost);
    /// The `bits` kernel.
    pub const BITS: Self = Self(Method::Bits(Isa::Scalar));

    /// The kernels that this processor can run, slowest first.
    pub fn available() -> Vec<Self> {
        let mut kernels = vec![Self::NAIVE, Self::GHOST];
        for isa in Isa::available() {
            kernels.push(Self(Method::Bits(isa)));
        }
        kernels
    }

    /// Whether it keeps a byte for each cell, and not a bit.
    pub fn keeps_bytes(self) -> bool {
        matches!(self.0, Method::Naive | Method::Ghost)
    }

    /// The fastest kernel on this processor.
    pub fn fastest() -> Self {
        let widest = Isa::available().last().unwrap_or(Isa::Scalar);
        Self(Method::Bits(widest))
    }
}

impl PartialEq for Builtin {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Builtin {}

impl Hash for Builtin {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl FromStr for Builtin {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if name == "auto" {
            return Ok(Self::fastest());
        }
        let available = Self::available();
        if let Some(&kernel) = available.iter().find(|kernel| kernel.name() == name) {
            return Ok(kernel);
        }
        let cause = match name {
            "avx2" | "avx512" | "neon" => "this processor cannot run the kernel",
            _ => "there is no kernel",
        };
        let names: Vec<&str> = available.iter().map(Kernel::name).collect();
        Err(Error::Invalid(format!("{cause} {name:?}; choose from auto, {}", names.join(", "))))
    }
}

impl Kernel for Builtin {
    fn name(&self) -> &str {
        match self.0 {
            Method::Naive => "naive",
            Method::Ghost => "ghost",
            Method::Bits(isa) => isa.name(),
        }
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        if !spec.rule.is_life_like() {
            let level = match self.0 {
                Method::Naive => None,
                Method::Bits(Isa::Scalar) => Some(Level::baseline()),
                Method::Ghost | Method::Bits(_) => Some(best_level()),
            };
            return many_states::load(level, rows, spec);
        }
        Ok(match self.0 {
            Method::Naive => Box::new(
                ByteBand::load(rows, spec, Arc::new(textbook::naive))?.with_a_spare_column(),
            ),
            Method::Ghost => Box::new(ByteBand::load(rows, spec, textbook::ghost(spec))?),
            Method::Bits(isa) => isa.load(rows, spec)?,
        })
    }

    fn depth(&self, size: Size, bands: usize) -> usize {
        self.depth_if_exchanges_cost(BARRIER_SECONDS, size, bands)
    }

    fn depth_if_exchanges_cost(&self, seconds: f64, size: Size, bands: usize) -> usize {
        match self.0 {
            Method::Bits(_) => bits::depth(size, bands, self.rate(), seconds),
            Method::Naive | Method::Ghost => 1,
        }
    }

    fn rate(&self) -> f64 {
        match self.0 {
            Method::Naive => NAIVE_RATE,
            Method::Ghost => GHOST_RATE,
            Method::Bits(isa) => isa.rate(),
        }
    }

    fn tile_step(&self, rule: Rule) -> Option<TileStep> {
        match self.0 {
            Method::Bits(isa) if rule.is_life_like() => Some(isa.tile_step(rule)),
            _ => None,
        }
    }
}

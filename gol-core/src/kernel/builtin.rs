//! The kernels that come with the crate, and which of them this processor can run.

use std::str::FromStr;
use std::sync::Arc;

use super::bits::{self, Isa};
use super::byte_band::ByteBand;
use super::{Kernel, TileStep, textbook};
use crate::{Band, BandSpec, Error, Rows, Rule, Size};

/// One of our kernels. Holding one proves that this processor can run it.
///
/// | Name | Method |
/// |---|---|
/// | `naive` | A byte for each cell; neighbours by modulo |
/// | `ghost` | A byte for each cell, inside a ghost border |
/// | `bits` | A bit for each cell, 64 at a time |
/// | `avx2`, `avx512`, `neon` | `bits` on vectors of 256, 512 and 128 cells |
///
/// Parse a name to get one; `auto` is the fastest.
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
        let bits = Isa::available().map(|isa| Self(Method::Bits(isa)));
        [Self::NAIVE, Self::GHOST].into_iter().chain(bits).collect()
    }

    /// The fastest kernel on this processor.
    pub fn fastest() -> Self {
        Isa::available().last().map_or(Self::BITS, |isa| Self(Method::Bits(isa)))
    }
}

impl PartialEq for Builtin {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl FromStr for Builtin {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let available = Self::available();
        let found = available.iter().copied().find(|kernel| kernel.name() == name);
        found.or_else(|| (name == "auto").then(Self::fastest)).ok_or_else(|| {
            let names: Vec<&str> = available.iter().map(Kernel::name).collect();
            let cause = match name {
                "avx2" | "avx512" | "neon" => "this processor cannot run the kernel",
                _ => "there is no kernel",
            };
            Error::Invalid(format!("{cause} {name:?}; choose from auto, {}", names.join(", ")))
        })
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
        Ok(match self.0 {
            Method::Naive => Box::new(ByteBand::load(rows, spec, Arc::new(textbook::naive))?),
            Method::Ghost => Box::new(ByteBand::load(rows, spec, Arc::new(textbook::ghost))?),
            Method::Bits(isa) => isa.load(rows, spec)?,
        })
    }

    fn depth(&self, size: Size, bands: usize) -> usize {
        match self.0 {
            Method::Bits(_) => bits::depth(size, bands, self.rate()),
            _ => 1,
        }
    }

    fn rate(&self) -> f64 {
        match self.0 {
            Method::Naive => 3e8,
            Method::Ghost => 6e9,
            Method::Bits(isa) => isa.rate(),
        }
    }

    fn tile_step(&self, rule: Rule) -> Option<TileStep> {
        match self.0 {
            Method::Bits(isa) => Some(isa.tile_step(rule)),
            _ => None,
        }
    }
}

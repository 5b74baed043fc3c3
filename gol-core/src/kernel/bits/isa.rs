//! Choosing an instruction set at run time.

use fearless_simd::Level;

use super::band::FoldedBand;
use super::compact::{CompactBand, Layout};
use super::portable::Portable;
use super::tile::TileStep;
use super::vector::Vector;
use crate::{Band, BandSpec, Error, Rows, Rule};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Isa {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::x86::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::aarch64::Neon),
}

/// Evaluates `$body` with `$zero` bound to a vector of the instruction set's own type.
macro_rules! with_vector {
    ($isa:expr, $zero:ident => $body:expr) => {
        match $isa {
            Isa::Scalar => with_vector!(@ $zero = Portable::<1, false>([0]), $body),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(proof) => with_vector!(@ $zero: u64x4, proof, $body),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(proof) => with_vector!(@ $zero: u64x8, proof, $body),
            #[cfg(target_arch = "aarch64")]
            Isa::Neon(proof) => with_vector!(@ $zero: u64x2, proof, $body),
        }
    };
    (@ $zero:ident: $vector:ident, $proof:ident, $body:expr) => {{
        use fearless_simd::{SimdBase, $vector};
        with_vector!(@ $zero = <$vector<_> as SimdBase<_>>::splat($proof, 0), $body)
    }};
    (@ $zero:ident = $value:expr, $body:expr) => {{
        let $zero = $value;
        $body
    }};
}

impl Isa {
    /// Narrowest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [
            Some(Self::Scalar),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Level::new().as_neon().map(Self::Neon),
        ]
        .into_iter()
        .flatten()
    }

    /// The name of its kernel.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Scalar => "bits",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }

    /// Its kernel's cell updates a second: round figures, near the best measured on an AMD Zen 5.
    /// NEON has never been timed, so its figure is a guess: twice that of one lane.
    pub(crate) fn rate(self) -> f64 {
        match self {
            Self::Scalar => 4e10,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => 1.5e11,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => 5e11,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => 8e10,
        }
    }

    pub(crate) fn load(self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        with_vector!(self, zero => load(zero, rows, spec))
    }

    pub(crate) fn tile_step(self, rule: Rule) -> TileStep {
        with_vector!(self, zero => TileStep::new(zero, rule))
    }
}

/// Loads `rows` into the kind of band that suits them, in vectors like `zero`.
pub(super) fn load<V: Vector>(
    zero: V,
    rows: &Rows<'_>,
    spec: &BandSpec,
) -> Result<Box<dyn Band>, Error> {
    Ok(match Layout::of::<V>(rows.width(), spec) {
        Some(layout) => Box::new(CompactBand::load(zero, rows, spec, layout)?),
        None => Box::new(FoldedBand::load(zero, rows, spec)?),
    })
}

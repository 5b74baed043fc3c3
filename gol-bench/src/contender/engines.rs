//! Engines by name. A new engine of ours is a crate, and a line in [`NamedEngine::builtins`].

use std::str::FromStr;
use std::sync::Arc;

use gol_core::{Engine, Settings};

use crate::Error;
use crate::measuring::record::Kind;

/// An engine's name, and how to build it for any settings.
///
/// An [`Experiment`](crate::Experiment) builds it anew for each kernel, depth and thread count. Ours
/// are parsed from their names: `seq`, `threads`, `rayon` and `sparse`.
///
/// ```
/// use gol_bench::NamedEngine;
///
/// let ours: NamedEngine = "rayon".parse()?;
/// let yours = NamedEngine::parallel("textbook", |settings| {
///     gol_threads::GameOfLife::new(settings.with_depth(1))
/// });
/// # Ok::<(), gol_bench::Error>(())
/// ```
#[derive(Clone)]
pub struct NamedEngine {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    make: Arc<dyn Fn(Settings) -> Box<dyn Engine> + Send + Sync>,
}

impl NamedEngine {
    /// An engine that uses the threads in its settings. It gets a row for each thread count.
    pub fn parallel<E: Engine + 'static>(
        name: &str,
        make: impl Fn(Settings) -> E + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            kind: Kind::Parallel,
            make: Arc::new(move |settings| Box::new(make(settings))),
        }
    }

    /// An engine that runs on one thread.
    pub fn sequential<E: Engine + 'static>(
        name: &str,
        make: impl Fn(Settings) -> E + Send + Sync + 'static,
    ) -> Self {
        Self { kind: Kind::Sequential, ..Self::parallel(name, make) }
    }

    /// Our engines. The first is the baseline of every speedup.
    pub(crate) fn builtins() -> Vec<Self> {
        vec![
            Self::sequential("seq", gol_seq::GameOfLife::new),
            Self::parallel("threads", gol_threads::GameOfLife::new),
            Self::parallel("rayon", gol_rayon::GameOfLife::new),
            Self { kind: Kind::Skipping, ..Self::parallel("sparse", gol_sparse::GameOfLife::new) },
        ]
    }

    pub(crate) fn baseline() -> Self {
        Self::builtins().swap_remove(0)
    }

    /// Those of ours that compute every cell.
    pub(crate) fn dense() -> impl Iterator<Item = Self> {
        Self::builtins().into_iter().filter(|engine| engine.kind != Kind::Skipping)
    }

    pub(crate) fn build(&self, settings: Settings) -> Box<dyn Engine> {
        (self.make)(settings)
    }
}

impl FromStr for NamedEngine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let builtins = Self::builtins();
        if let Some(engine) = builtins.iter().find(|engine| engine.name == name) {
            return Ok(engine.clone());
        }
        let names: Vec<&str> = builtins.iter().map(|engine| engine.name.as_str()).collect();
        let choices = names.join(", ");
        Err(Error::Invalid(format!("there is no engine {name:?}; choose from {choices}")))
    }
}

//! gol-mpi. These are only compiled: starting MPI would change the process that the tests share.

use std::fmt::Debug;
use std::path::Path;

use gol_core::{Board, Control, Digest, Edges, Outcome, Rule, Settings, Size, Soup};
use gol_io::snapshot::{Header, Origin};
use gol_mpi::{Error, GameOfLife, Slab, World};

use super::{PlainData, Shareable};

implements!(Error: PlainData + Clone + std::error::Error);

const _: fn() -> Result<World, Error> = World::join;
const _: fn(&World) -> usize = World::rank;
const _: fn(&World) -> usize = World::size;
const _: fn(&World) -> usize = World::size_here;
const _: fn(&World, bool) -> bool = World::any;
const _: fn(&World, Result<u8, String>) -> Result<u8, Error> = World::agree;
const _: fn(&World, Result<Board, gol_io::Error>) -> Result<Board, Error> = World::agree;
const _: fn(&World, u64) -> u64 = World::sum;

type StaticSlab = Slab<'static>;

const _: fn(&'static World, &Soup, Size) -> Result<StaticSlab, Error> = Slab::soup;
const _: fn(&'static World, Option<&Board>) -> Result<StaticSlab, Error> = Slab::scatter;
const _: fn(&'static World, &Path) -> Result<(StaticSlab, Header), Error> = Slab::open;
const _: fn(&StaticSlab, &Path, u64, Origin) -> Result<(), Error> = Slab::save;
const _: fn(&StaticSlab) -> Result<Option<Board>, Error> = Slab::gather;
const _: fn(StaticSlab, Rule) -> StaticSlab = Slab::with_rule;
const _: fn(StaticSlab, Edges) -> StaticSlab = Slab::with_edges;
const _: fn(&StaticSlab) -> Size = Slab::size;
const _: fn(&StaticSlab) -> Rule = Slab::rule;
const _: fn(&StaticSlab) -> Edges = Slab::edges;
const _: fn(&StaticSlab) -> u64 = Slab::population;
const _: fn(&StaticSlab) -> Digest = Slab::digest;

implements!(GameOfLife: Shareable + Clone + Debug + Default);
const _: fn(Settings) -> GameOfLife = GameOfLife::new;
const _: fn(&GameOfLife, &mut Slab<'_>, u64, &Control) -> Result<Outcome, Error> =
    GameOfLife::advance;

//! Golly's macrocell: a quadtree, one node to a line, whose equal branches are shared.
//!
//! ```text
//! [M2]
//! .*$..*$***$     node 1, a leaf: 8 x 8 cells, where `$` ends a row
//! 4 1 0 0 1       node 2, of level 4: 16 x 16 cells, with node 1 in its NW and SE quarters
//! ```
//!
//! A node names only earlier ones, and the last is the root. Every node's bounds are found as it is
//! read, so nothing is expanded before its size is known.

use gol_core::Rule;

use super::geometry::{Bounds, Position};
use super::numbers::{parse_generation, parse_numbers};
use super::placement::place;
use super::rule_line::RuleLine;
use super::runs::{LiveRun, Pattern, Preamble, Visit};
use crate::answer::Answer;
use crate::text::{Text, TextLine};
use crate::{Error, Format, Loaded, ReadOptions};

/// A node of this level is as wide as the largest coordinate.
const MAX_LEVEL: i64 = 60;
/// A limit on the memory that the tree itself takes, which is under 100 bytes a node.
const MAX_NODES: usize = 1 << 20;
const LEAF_LEVEL: i64 = 3;
const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

pub(crate) fn answer(text: Text<'_>, options: &ReadOptions) -> Answer {
    if text.starts_with(b"[M2]") { Answer::of(read(text, options)) } else { Answer::NotThisKind }
}

fn read(text: Text<'_>, options: &ReadOptions) -> Result<Loaded, Error> {
    let tree = Macrocell::parse(text, options.rule)?;
    let mut loaded = place(&tree, tree.preamble, Format::Macrocell, options)?;
    loaded.keep(text.lines().filter(|line| matches!(line.bytes, [b'#', b'C' | b'D' | b'N', ..])));
    Ok(loaded)
}

struct Macrocell {
    preamble: Preamble,
    /// The rule that the caller named.
    asked: Option<Rule>,
    /// Node `n` of the file is at `n - 1`.
    nodes: Vec<Node>,
}

/// A square with a side of `2^level`.
struct Node {
    level: i64,
    content: NodeContent,
    /// The box around its live cells, if it has any, measured from its own top-left corner.
    bounds: Option<Bounds>,
}

/// Quarters come in the order NW, NE, SW, SE.
enum NodeContent {
    /// A byte to a row, in which bit `x` is column `x`.
    Leaf([u8; LEAF_SIDE]),
    /// A cell to a quarter. Rules of more than two states have these in place of leaves.
    Cells([u8; 4]),
    /// A node's number to a quarter, or 0 for an empty one.
    Branch([u32; 4]),
}

impl Macrocell {
    fn parse(text: Text<'_>, asked: Option<Rule>) -> Result<Self, Error> {
        let mut tree = Self { preamble: Preamble::default(), asked, nodes: Vec::new() };
        // The first line is `[M2]`.
        for line in text.filled_lines().skip(1) {
            match line.bytes {
                [b'#', b'R', rule @ ..] => {
                    tree.preamble.rule_line = RuleLine::parse(line.number, rule, asked)?;
                }
                [b'#', b'G', count @ ..] => {
                    tree.preamble.generation = parse_generation(line.number, count)?;
                }
                [b'#', ..] => {}
                _ => tree.add_node(line)?,
            }
        }
        // The root's south-east quarter starts at (0, 1).
        let half = tree.nodes.last().map_or(0, |root| half_side(root.level));
        tree.preamble.position = Some(Position { x: -half, y: 1 - half });
        Ok(tree)
    }

    fn add_node(&mut self, line: TextLine<'_>) -> Result<(), Error> {
        if self.nodes.len() == MAX_NODES {
            let cause = format!("the pattern passes the limit of {MAX_NODES} nodes");
            return Err(Error::at(line.number, cause));
        }
        let mut node = match line.bytes {
            [b'.' | b'*' | b'$', ..] => parse_leaf(line)?,
            _ => self.parse_quartered(line)?,
        };
        node.bounds = self.measure(&node)?;
        self.nodes.push(node);
        Ok(())
    }

    /// Reads a node that is written as a level and four quarters. Its bounds are left unset.
    fn parse_quartered(&self, line: TextLine<'_>) -> Result<Node, Error> {
        let [level, quarters @ ..] =
            parse_numbers::<5>(line.number, line.bytes, "level nw ne sw se")?;
        if !(1..=MAX_LEVEL).contains(&level) {
            let cause = format!(
                "the pattern is too large: a node's level must be from 1 to the limit of \
                 {MAX_LEVEL}"
            );
            return Err(Error::at(line.number, cause));
        }

        if level == 1 {
            let mut cells = [0; 4];
            for (cell, state) in cells.iter_mut().zip(quarters) {
                *cell = self.preamble.rule_line.states(self.asked).ours(line.number, state)?;
            }
            return Ok(Node { level, content: NodeContent::Cells(cells), bounds: None });
        }

        for number in quarters {
            let fits = self.node(number).is_some_and(|child| child.level == level - 1);
            if number != 0 && !fits {
                let cause = format!("node {number} is not an earlier node of level {}", level - 1);
                return Err(Error::at(line.number, cause));
            }
        }
        let children = quarters.map(|number| number as u32);
        Ok(Node { level, content: NodeContent::Branch(children), bounds: None })
    }

    /// The node with this number, if it has been read. None has the number 0.
    fn node(&self, number: i64) -> Option<&Node> {
        let index = usize::try_from(number - 1).ok()?;
        self.nodes.get(index)
    }

    /// Finds the bounds of a new node. Those of a branch come from its children's alone.
    fn measure(&self, node: &Node) -> Result<Option<Bounds>, Error> {
        let NodeContent::Branch(children) = node.content else {
            let runs = |visit: &mut Visit<'_>| self.expand(node, Position::ZERO, visit);
            return runs.bounds();
        };
        let mut bounds = None;
        for (number, step) in children.into_iter().zip(steps_to_quarters(node.level)) {
            if let Some(child) = self.node(number.into())
                && let Some(child_bounds) = child.bounds
            {
                bounds = Some(child_bounds.moved(step).joined_to(bounds));
            }
        }
        Ok(bounds)
    }

    /// Visits the live cells of `node`, whose top-left corner lies at `corner`.
    fn expand(&self, node: &Node, corner: Position, visit: &mut Visit<'_>) -> Result<(), Error> {
        match node.content {
            NodeContent::Leaf(rows) => visit_leaf(rows, corner, visit)?,
            NodeContent::Cells(cells) => {
                for (state, step) in cells.into_iter().zip(steps_to_quarters(node.level)) {
                    if state > 0 {
                        visit(LiveRun { start: corner + step, len: 1, state })?;
                    }
                }
            }
            NodeContent::Branch(children) => {
                for (number, step) in children.into_iter().zip(steps_to_quarters(node.level)) {
                    // A child with no live cell may still be a vast tree, so it is never entered.
                    if let Some(child) = self.node(number.into())
                        && child.bounds.is_some()
                    {
                        self.expand(child, corner + step, visit)?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Pattern for Macrocell {
    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        match self.nodes.last() {
            Some(root) => self.expand(root, Position::ZERO, visit),
            None => Ok(()),
        }
    }

    fn bounds(&self) -> Result<Option<Bounds>, Error> {
        Ok(self.nodes.last().and_then(|root| root.bounds))
    }
}

fn half_side(level: i64) -> i64 {
    1 << (level - 1)
}

/// The steps from the top-left corner of a node to those of its quarters.
fn steps_to_quarters(level: i64) -> [Position; 4] {
    let half = half_side(level);
    [
        Position { x: 0, y: 0 },
        Position { x: half, y: 0 },
        Position { x: 0, y: half },
        Position { x: half, y: half },
    ]
}

/// Reads a leaf. Its bounds are left unset.
fn parse_leaf(line: TextLine<'_>) -> Result<Node, Error> {
    let mut rows = [0; LEAF_SIDE];
    let (mut x, mut y) = (0, 0);
    for &mark in line.bytes {
        match mark {
            b'$' if y < LEAF_SIDE => {
                x = 0;
                y += 1;
            }
            b'.' | b'*' if x < LEAF_SIDE && y < LEAF_SIDE => {
                rows[y] |= u8::from(mark == b'*') << x;
                x += 1;
            }
            _ => {
                let cause = "a leaf is at most 8 rows of 8 cells, written with `.`, `*` and `$`";
                return Err(Error::at(line.number, cause));
            }
        }
    }
    Ok(Node { level: LEAF_LEVEL, content: NodeContent::Leaf(rows), bounds: None })
}

/// Visits each run of set bits in a leaf's `rows`.
fn visit_leaf(rows: [u8; LEAF_SIDE], corner: Position, visit: &mut Visit<'_>) -> Result<(), Error> {
    for (y, row) in rows.into_iter().enumerate() {
        // Wider than a row, so that shifting by all 8 columns does not overflow.
        let mut unvisited = u32::from(row);
        while unvisited != 0 {
            let x = unvisited.trailing_zeros();
            let len = (unvisited >> x).trailing_ones();
            let start = corner + Position { x: x.into(), y: y as i64 };
            visit(LiveRun { start, len: len.into(), state: 1 })?;
            unvisited &= u32::MAX << (x + len);
        }
    }
    Ok(())
}

//! Golly's macrocell: a quadtree, one node to a line, whose equal branches are shared.
//!
//! Every node's bounds are found as it is read, so nothing is expanded before its size is known.

use gol_core::Cell;

use super::rle::generation;
use super::rule_line::RuleLine;
use super::runs::{Anchor, Bounds, Header, Pattern, Run, Visit};
use super::text::{Text, numbers};
use crate::Error;

const MAX_LEVEL: i64 = 60;
const MAX_NODES: usize = 1 << 20;

pub(super) struct Macrocell {
    header: Header,
    /// Node `n` of the file is at `n - 1`. The last is the root.
    nodes: Vec<Node>,
}

/// A square with a side of `2^level`.
struct Node {
    level: i64,
    content: Content,
    bounds: Option<Bounds>,
}

enum Content {
    /// 8 x 8 cells, a byte to a row.
    Leaf([u8; 8]),
    /// 2 x 2 cells, under a rule of more than two states.
    Cells([Cell; 4]),
    /// Node numbers, in the order NW, NE, SW, SE. 0 is empty.
    Branch([u32; 4]),
}

impl Macrocell {
    pub(super) fn parse(text: Text<'_>) -> Result<Self, Error> {
        let mut file = Self { header: Header::default(), nodes: Vec::new() };
        for (number, line) in text.lines().skip(1) {
            match line {
                [b'#', b'R', rule @ ..] => file.header.rule = RuleLine::parse(number, rule)?,
                [b'#', b'G', count @ ..] => file.header.generation = generation(number, count)?,
                [b'#', ..] | [] => {}
                _ if file.nodes.len() == MAX_NODES => {
                    return Err(Error::at(
                        number,
                        format!("the pattern passes the limit of {MAX_NODES} nodes"),
                    ));
                }
                [b'.' | b'*' | b'$', ..] => file.push(3, leaf(number, line)?)?,
                _ => {
                    let [level, children @ ..] = numbers::<5>(number, line, "level nw ne sw se")?;
                    file.push(level, file.branch(number, level, children)?)?;
                }
            }
        }
        // The root's south-east child starts at (0, 1).
        let half = file.nodes.last().map_or(0, |root| 1 << (root.level - 1));
        file.header.anchor = Anchor::At([-half, 1 - half]);
        Ok(file)
    }

    fn branch(&self, line: u64, level: i64, children: [i64; 4]) -> Result<Content, Error> {
        if !(1..=MAX_LEVEL).contains(&level) {
            return Err(Error::at(
                line,
                format!(
                    "the pattern is too large: a node's level must be from 1 to the limit of {MAX_LEVEL}"
                ),
            ));
        } else if level == 1 {
            let [nw, ne, sw, se] = children.map(|state| self.header.rule.cell(line, state));
            return Ok(Content::Cells([nw?, ne?, sw?, se?]));
        }
        let fits = |child: i64| {
            usize::try_from(child - 1)
                .ok()
                .and_then(|i| self.nodes.get(i))
                .is_some_and(|node| node.level == level - 1)
        };
        match children.into_iter().find(|&child| child != 0 && !fits(child)) {
            Some(child) => Err(Error::at(
                line,
                format!("node {child} is not an earlier node of level {}", level - 1),
            )),
            None => Ok(Content::Branch(children.map(|child| child as u32))),
        }
    }

    fn push(&mut self, level: i64, content: Content) -> Result<(), Error> {
        let mut node = Node { level, content, bounds: None };
        node.bounds = match node.content {
            Content::Branch(children) => {
                let quarters = self.quarters(children, level, [0, 0]);
                quarters
                    .filter_map(|(child, corner)| Some(child.bounds?.moved(corner)))
                    .reduce(Bounds::union)
            }
            _ => Bounds::of(|visit| self.expand(&node, [0, 0], visit))?,
        };
        self.nodes.push(node);
        Ok(())
    }

    /// The children that hold live cells, each with its top-left corner.
    fn quarters(
        &self,
        children: [u32; 4],
        level: i64,
        [x, y]: [i64; 2],
    ) -> impl Iterator<Item = (&Node, [i64; 2])> {
        let half = 1 << (level - 1);
        let corners = [[x, y], [x + half, y], [x, y + half], [x + half, y + half]];
        let present = children.into_iter().zip(corners).filter(|&(child, _)| child != 0);
        present
            .map(|(child, corner)| (&self.nodes[child as usize - 1], corner))
            .filter(|(node, _)| node.bounds.is_some())
    }

    fn expand(&self, node: &Node, [x, y]: [i64; 2], visit: &mut Visit<'_>) -> Result<(), Error> {
        match node.content {
            Content::Branch(children) => self
                .quarters(children, node.level, [x, y])
                .try_for_each(|(child, corner)| self.expand(child, corner, visit)),
            Content::Cells(cells) => (0..)
                .zip(cells)
                .filter(|(_, cell)| cell.is_live())
                .try_for_each(|(i, cell)| visit(Run { x: x + i % 2, y: y + i / 2, len: 1, cell })),
            Content::Leaf(rows) => (y..).zip(rows).try_for_each(|(y, row)| {
                let mut bits = u32::from(row);
                while bits != 0 {
                    let start = bits.trailing_zeros();
                    let len = (bits >> start).trailing_ones();
                    visit(Run { x: x + i64::from(start), y, len: len.into(), cell: Cell::Alive })?;
                    bits &= u32::MAX << (start + len);
                }
                Ok(())
            }),
        }
    }
}

fn leaf(number: u64, line: &[u8]) -> Result<Content, Error> {
    let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
    for &byte in line {
        match byte {
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                rows[y] |= u8::from(byte == b'*') << x;
                x += 1;
            }
            _ => {
                return Err(Error::at(
                    number,
                    "a leaf is at most 8 rows of 8 cells, written with `.`, `*` and `$`",
                ));
            }
        }
    }
    Ok(Content::Leaf(rows))
}

impl Pattern for Macrocell {
    fn header(&self) -> Header {
        self.header
    }

    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        self.nodes.last().map_or(Ok(()), |root| self.expand(root, [0, 0], visit))
    }

    fn bounds(&self) -> Result<Option<Bounds>, Error> {
        Ok(self.nodes.last().and_then(|root| root.bounds))
    }
}

//! The rules of one board in small tables, so that a roll takes a lookup where it might have to flood a group.
//!
//! The tables also leave out most duplicates. Of two rolls that may be played in either order, only the order
//! that ends with the later step is kept. No position is lost: of all the steps by which a shortest path enters
//! it, the latest is never left out, or the step before it would be a later one still.

use crate::codindice::packed::{Cells, Footprint, Step, Steps};

/// Working out this many exits takes about as long as a search node.
const EXITS_PER_NODE: usize = 4;

/// The steps of one set of occupied cells, in all its groups.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub steps: Steps,
    /// Where the exits for its steps start.
    first_exit: u32,
}

#[derive(Clone, Copy)]
pub struct Exit {
    /// The steps worth trying if this one would undo the last.
    pub others: Steps,
    /// Rossi's group after this step, as a key records it.
    pub group_bits: u64,
}

pub struct Space {
    /// For each set of cells with dice that roll, the number of its layout.
    numbers: Vec<u16>,
    layouts: Vec<Layout>,
    exits: Vec<Exit>,
}

impl Space {
    pub fn new(Footprint { iron, occupied, .. }: Footprint) -> Space {
        let mut space = Space { numbers: vec![0; 1 << 16], layouts: Vec::new(), exits: Vec::new() };
        for occupied in iron.supersets(occupied.len()) {
            let steps = Steps::between(occupied & !iron, !occupied);
            space.numbers[usize::from((occupied & !iron).0)] = space.layouts.len() as u16;
            space.layouts.push(Layout { steps, first_exit: space.exits.len() as u32 });
            let footprint = |step: Step| Footprint { iron, occupied, group: occupied.group_of(step.from()) };
            space.exits.extend(steps.map(|step| Exit::new(footprint(step), step)));
        }
        space
    }

    /// What it takes to make these tables. It is most when half of the cells are empty.
    pub fn cost_in_nodes(Footprint { iron, occupied, .. }: Footprint) -> u64 {
        let exits = |occupied: Cells| Steps::between(occupied & !iron, !occupied).len();
        (iron.supersets(occupied.len()).map(exits).sum::<usize>() / EXITS_PER_NODE) as u64
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.numbers[..]) + size_of_val(&self.layouts[..]) + size_of_val(&self.exits[..])
    }

    #[inline(always)]
    pub fn layout(&self, rolling: Cells) -> Layout {
        self.layouts[usize::from(self.numbers[usize::from(rolling.0)])]
    }

    /// The exit for one of a layout's steps.
    #[inline(always)]
    pub fn exit(&self, layout: Layout, step: Step) -> Exit {
        self.exits[layout.first_exit as usize + (layout.steps & Steps::before(step)).len()]
    }
}

impl Exit {
    fn new(here: Footprint, undo: Step) -> Exit {
        let (before, last) = (here.after(undo), undo.reversed());
        let commutes = |&step: &Step| {
            let between = before.after(step);
            between.group.contains(last.from()) && between.after(last).group.contains(step.to())
        };
        let asleep: Steps = (here.steps() & before.steps() & Steps::before(last)).filter(commutes).collect();
        Exit { others: here.steps() & !Steps::only(undo) & !asleep, group_bits: before.key_bits() }
    }
}

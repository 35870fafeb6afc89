//! The assignment bound: the cheapest way to give every die a final cell of its own.
//!
//! It never overestimates: a solution takes the dice to distinct cells of one ending, each roll moves one
//! die, and no die gets to its cell in fewer rolls than it would need alone.
//!
//! The Hungarian method keeps it cheapest. Cells have prices, and every claimant holds one of its
//! *favourites*: the cells where its cost plus the price is least. By parity, every other cell is dearer
//! by at least two, so after a roll one search through favourites tells if the bound fell or rose.

use super::Ending;
use super::lanes::{Bytes, Lanes};
use crate::codindice::Cell;
use crate::codindice::packed::{Cells, Pose, Position};

#[derive(Clone, Copy)]
pub struct Assignment {
    /// For each cell, the pose that is to end there.
    holders: Bytes,
    /// Only differences between prices matter, so they may wrap.
    prices: Bytes,
}

impl Assignment {
    /// The cheapest assignment and its cost.
    pub fn new(lanes: impl Lanes, ending: &Ending, position: Position) -> (Assignment, usize) {
        let mut assignment = Assignment { holders: [0; 16], prices: lanes.raised(&[0; 16], Cells::DARK, 1) };
        let mut free = Cells::ALL;
        let dice = position.footprint.rolling().map(|cell| position.pose(cell));
        for pose in ending.fillers.iter().copied().chain(dice) {
            let mut outlay = u8::from(Cells::DARK.contains(pose.cell()));
            loop {
                match assignment.seat(lanes, ending, pose, outlay, free) {
                    Ok(taken) => break free = free ^ Cells::only(taken),
                    Err(contested) => assignment.prices = lanes.raised(&assignment.prices, contested, 2),
                }
                outlay = outlay.wrapping_add(2);
            }
        }
        let costs = Cell::all().map(|cell| usize::from(ending.costs(assignment.holder(cell))[cell.index()]));
        (assignment, costs.sum())
    }

    /// Follows a die from one pose to the next. True if the bound fell by one; otherwise it rose by one.
    #[inline(always)]
    pub fn roll(&mut self, lanes: impl Lanes, ending: &Ending, before: Pose, after: Pose) -> bool {
        let home = lanes.equal(&self.holders, before.0);
        let outlay = self.outlay(ending, before, home.first()).wrapping_sub(1);
        let Err(contested) = self.seat(lanes, ending, after, outlay, home) else {
            return true;
        };
        // With every cell that it could bid for dearer by two, the old home is a favourite again.
        self.prices = lanes.raised(&self.prices, contested, 2);
        self.holders[home.first().index()] = after.0;
        false
    }

    /// Seats `pose` on a cell where it spends `outlay`, by moving holders between their favourites until
    /// one takes a free cell. Returns that cell or, with nothing changed, all the cells that were tried.
    #[inline(always)]
    fn seat(
        &mut self,
        lanes: impl Lanes,
        ending: &Ending,
        pose: Pose,
        outlay: u8,
        free: Cells,
    ) -> Result<Cell, Cells> {
        let favourites = |pose, outlay| lanes.equal(&lanes.sum(ending.costs(pose), &self.prices), outlay);
        let mut reached = favourites(pose, outlay);
        let mut asked = Cells::NONE;
        let mut trail = [(Cell::at(0), Cells::NONE); 16];
        let mut length = 0;
        while (reached & free).is_empty() {
            let cell = (reached & !asked).next().ok_or(reached)?;
            let holder = self.holder(cell);
            let offered = favourites(holder, self.outlay(ending, holder, cell)) & !reached;
            trail[length % 16] = (cell, offered);
            length += 1;
            asked = asked | Cells::only(cell);
            reached = reached | offered;
        }
        let taken = (reached & free).first();
        let mut vacant = taken;
        for &(cell, offered) in trail[..length].iter().rev() {
            if offered.contains(vacant) {
                self.holders[vacant.index()] = self.holders[cell.index()];
                vacant = cell;
            }
        }
        self.holders[vacant.index()] = pose.0;
        Ok(taken)
    }

    fn holder(&self, cell: Cell) -> Pose {
        Pose(self.holders[cell.index()])
    }

    fn outlay(&self, ending: &Ending, pose: Pose, cell: Cell) -> u8 {
        ending.costs(pose)[cell.index()].wrapping_add(self.prices[cell.index()])
    }
}

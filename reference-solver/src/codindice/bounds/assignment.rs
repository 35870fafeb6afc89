//! The assignment bound: the cheapest way to give every die a final cell of its own.
//!
//! It never overestimates: a solution takes the dice to distinct cells of the target, each roll moves one
//! die, and no die gets to its cell in fewer rolls than it would need alone.
//!
//! The Hungarian method keeps it cheapest. Cells have prices, and every claimant holds one of its
//! *favourites*: the cells where its cost plus the price is least. By parity, every other cell is dearer
//! by at least two, so after a roll one search through favourites tells if the bound fell or rose.

use super::Target;
use crate::codindice::Cell;
use crate::codindice::cpu::{Bytes, Cpu};
use crate::codindice::packed::{Cells, Pose, Position};

/// A die that has just rolled, and what it favours at the prices that stand.
#[derive(Clone, Copy)]
pub struct Bid {
    pose: Pose,
    pub favourites: Cells,
    /// The cell that it held before.
    home: Cells,
}

/// The step was direct, but the cells that it nears are all needed by others. The bound rose by one,
/// and the assignment is of no use until it is repriced.
pub struct Outbid {
    pub contested: Cells,
}

#[derive(Clone, Copy)]
pub struct Assignment {
    /// For each cell, the pose that is to end there.
    holders: Bytes,
    /// For each cell, its holder's favourites.
    favourites: [Cells; 16],
    /// Only differences between prices matter, so they may wrap.
    prices: Bytes,
}

impl Assignment {
    /// The cheapest assignment and its cost.
    pub fn new(cpu: impl Cpu, target: &Target, position: Position) -> (Assignment, usize) {
        let prices = cpu.raised(&[0; 16], Cells::DARK, 1);
        let mut assignment = Assignment { holders: [0; 16], favourites: [Cells::NONE; 16], prices };
        let mut free = Cells::ALL;
        let dice = position.footprint.rolling().map(|cell| position.pose(cell));
        for pose in target.fillers.iter().copied().chain(dice) {
            let mut outlay = u8::from(Cells::DARK.contains(pose.cell()));
            loop {
                match assignment.seat(cpu, pose, assignment.cells_at(cpu, target, pose, outlay), free) {
                    Ok(taken) => break free = free ^ Cells::only(taken),
                    Err(Cells::NONE) => {}
                    Err(contested) => assignment.reprice(cpu, target, contested),
                }
                outlay = outlay.wrapping_add(2);
            }
        }
        let costs = Cell::all().map(|cell| usize::from(target.costs(assignment.holder(cell))[cell.index()]));
        (assignment, costs.sum())
    }

    /// The bid of a die that goes from one pose to the next, by a direct step or a detour.
    #[inline(always)]
    pub fn bid(&self, cpu: impl Cpu, target: &Target, before: Pose, after: Pose, direct: bool) -> Bid {
        let home = cpu.equal(&self.holders, before.0);
        let outlay = self.outlay(target, before, home.first()).wrapping_add(if direct { u8::MAX } else { 1 });
        Bid { pose: after, favourites: self.cells_at(cpu, target, after, outlay), home }
    }

    /// Makes the assignment cheapest again. Unless the die is outbid, the prices stand, and the bound
    /// fell by one for a direct step or rose by one for a detour.
    #[inline(always)]
    pub fn settle(&mut self, cpu: impl Cpu, bid: Bid) -> Result<(), Outbid> {
        let Err(contested) = self.seat(cpu, bid.pose, bid.favourites, bid.home) else { return Ok(()) };
        self.holders[bid.home.first().index()] = bid.pose.0;
        Err(Outbid { contested })
    }

    /// Makes these cells dearer by two. A die that was outbid for them then favours its old home again.
    #[inline(always)]
    pub fn reprice(&mut self, cpu: impl Cpu, target: &Target, contested: Cells) {
        self.prices = cpu.raised(&self.prices, contested, 2);
        for home in Cell::all() {
            let holder = self.holder(home);
            self.favourites[home.index()] =
                self.cells_at(cpu, target, holder, self.outlay(target, holder, home));
        }
    }

    /// Drops the favourites that no cheapest assignment uses: a holder can move only if a chain of
    /// moves leads back to the cell that it leaves. Valid while the bound is never to rise again.
    #[inline(always)]
    pub fn drop_idle_favourites(&mut self) {
        // Warshall's algorithm, in a form that compiles to vector instructions.
        let mut reach = self.favourites.map(|cells| cells.0);
        for via in 0..16 {
            let onward = reach[via];
            for cells in &mut reach {
                *cells |= onward & (*cells >> via & 1).wrapping_neg();
            }
        }
        // Two cells are on a common cycle just when they reach the same cells.
        let mut peers = [0; 16];
        for other in 0..16 {
            for cell in 0..16 {
                peers[cell] |= u16::from(reach[cell] == reach[other]).wrapping_neg() & 1 << other;
            }
        }
        for (favourites, peers) in self.favourites.iter_mut().zip(peers) {
            favourites.0 &= peers;
        }
    }

    /// Each pose with its favourites.
    #[inline(always)]
    pub fn claims(&self) -> impl Iterator<Item = (Pose, Cells)> {
        self.holders.iter().zip(&self.favourites).map(|(&holder, &favourites)| (Pose(holder), favourites))
    }

    /// Seats `pose` on one of its favourites, by moving holders between theirs until one takes a free
    /// cell. Returns that cell or, with nothing changed, all the cells that were tried.
    #[inline(always)]
    fn seat(&mut self, cpu: impl Cpu, pose: Pose, favourites: Cells, free: Cells) -> Result<Cell, Cells> {
        let mut reached = favourites;
        let mut asked = Cells::NONE;
        // For each cell reached from another, that other cell.
        let mut bidders = [0; 16];
        while (reached & free).is_empty() {
            let cell = (reached & !asked).next().ok_or(reached)?;
            let offered = self.favourites[cell.index()] & !reached;
            bidders = cpu.raised(&bidders, offered, cell.index() as u8);
            asked = asked | Cells::only(cell);
            reached = reached | offered;
        }
        let taken = (reached & free).first();
        let mut vacant = taken;
        while !favourites.contains(vacant) {
            let bidder = Cell::at(bidders[vacant.index()].into());
            self.holders[vacant.index()] = self.holders[bidder.index()];
            self.favourites[vacant.index()] = self.favourites[bidder.index()];
            vacant = bidder;
        }
        self.holders[vacant.index()] = pose.0;
        self.favourites[vacant.index()] = favourites;
        Ok(taken)
    }

    #[inline(always)]
    fn cells_at(&self, cpu: impl Cpu, target: &Target, pose: Pose, outlay: u8) -> Cells {
        cpu.equal(&cpu.sum(target.costs(pose), &self.prices), outlay)
    }

    fn holder(&self, cell: Cell) -> Pose {
        Pose(self.holders[cell.index()])
    }

    fn outlay(&self, target: &Target, pose: Pose, cell: Cell) -> u8 {
        target.costs(pose)[cell.index()].wrapping_add(self.prices[cell.index()])
    }
}

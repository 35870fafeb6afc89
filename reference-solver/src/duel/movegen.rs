//! Move generation: every legal path for those who play or count them, and each distinct effect
//! once for the search, since many paths leave a die on the same cell the same way up.

use std::ops::ControlFlow;

use super::bitboard::Bitboard;
use super::position::{Hop, Position};
use super::routes::{Route, Routes};
use super::{League, Move};

impl Position {
    /// Every legal move, with the position that it leads to.
    pub fn moves(&self) -> Vec<(Move, Position)> {
        let mut moves = Vec::new();
        self.for_each_route(Bitboard::FULL, |hop, route| {
            moves.push((self.spell(hop, route), self.after(hop)))
        });
        moves
    }

    /// Counts the sequences of exactly `depth` legal moves.
    pub fn perft(&self, depth: u8) -> u64 {
        let Some(deeper) = depth.checked_sub(1) else { return 1 };
        let mut count = 0;
        self.for_each_route(Bitboard::FULL, |hop, _| {
            count += if deeper == 0 { 1 } else { self.after(hop).perft(deeper) };
        });
        count
    }

    /// Adds the moves that end on one of `targets`, but only the first of a run that are of the same `kind`.
    pub(super) fn push_hops<Kind: PartialEq>(
        &self,
        targets: Bitboard,
        kind: impl Fn(Hop) -> Kind,
        hops: &mut Vec<Hop>,
    ) {
        let mut last = None;
        self.for_each_route(targets, |hop, _| {
            if last.replace(kind(hop)) != Some(kind(hop)) {
                hops.push(hop);
            }
        });
    }

    pub(super) fn hops(&self) -> Vec<Hop> {
        let mut hops = Vec::new();
        self.push_hops(Bitboard::FULL, |hop| hop, &mut hops);
        hops
    }

    pub(super) fn can_capture(&self) -> bool {
        self.visit_routes(self.ours(), self.theirs(), |_, _| ControlFlow::Break(())).is_break()
    }

    /// A legal move with the effect of `hop`, if there is one.
    pub(super) fn move_for(&self, hop: Hop) -> Option<Move> {
        self.route_for(hop).map(|route| self.spell(hop, route))
    }

    pub(super) fn allows(&self, hop: Hop) -> bool {
        self.route_for(hop).is_some()
    }

    fn route_for(&self, wanted: Hop) -> Option<&'static Route> {
        let (from, to) = (Bitboard::EMPTY.with(wanted.from), Bitboard::EMPTY.with(wanted.to));
        let found =
            |hop, route| if hop == wanted { ControlFlow::Break(route) } else { ControlFlow::Continue(()) };
        self.visit_routes(from & self.ours(), to, found).break_value()
    }

    fn spell(&self, hop: Hop, route: &Route) -> Move {
        Move { from: hop.from, path: route.steps[..usize::from(self.orientation(hop.from).top())].to_vec() }
    }

    fn for_each_route(&self, targets: Bitboard, mut visit: impl FnMut(Hop, &Route)) {
        let ControlFlow::<std::convert::Infallible>::Continue(()) =
            self.visit_routes(self.ours(), targets, |hop, route| {
                visit(hop, route);
                ControlFlow::Continue(())
            });
    }

    /// Visits the legal routes from `movers` to `targets`; those with the same effect come together.
    fn visit_routes<Found>(
        &self,
        movers: Bitboard,
        targets: Bitboard,
        mut visit: impl FnMut(Hop, &'static Route) -> ControlFlow<Found>,
    ) -> ControlFlow<Found> {
        let (occupied, targets) = (self.occupied(), targets & !self.ours());
        for from in movers.cells() {
            let die = self.orientation(from);
            let routes = Routes::from(from, die.top());
            for to in (routes.reach & targets).cells() {
                let must_sum = self.league() == League::Two && occupied.contains(to);
                let needed_top = must_sum.then(|| 7 - self.orientation(to).top());
                for route in routes.to(to).iter().filter(|route| (route.between & occupied).is_empty()) {
                    let lands = die.rotated(route.rotation);
                    if needed_top.is_none_or(|top| top == lands.top()) {
                        visit(Hop { from, to, lands }, route)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

//! Every path of one to six steps that stays on the board and never crosses itself, listed once.
//! Generating moves is then a matter of testing each route's cells against the occupied ones.

use std::array;
use std::sync::LazyLock;

use super::bitboard::Bitboard;
use super::orientation::Rotation;
use super::{Cell, Direction};

const LONGEST: usize = 6;

#[derive(Clone, Copy)]
pub struct Route {
    /// The cells passed over, without the first and the last.
    pub between: Bitboard,
    pub to: Cell,
    pub rotation: Rotation,
    /// Padded to the longest route's length.
    pub steps: [Direction; LONGEST],
}

/// The routes of one length from one cell.
pub struct Routes {
    /// The cells that they end on.
    pub reach: Bitboard,
    /// Sorted by last cell, then by rotation, so routes with the same effect are neighbours.
    sorted: Vec<Route>,
    /// For each last cell, where its routes start in `sorted`.
    starts: [u16; 65],
}

static ROUTES: LazyLock<Vec<[Routes; LONGEST]>> =
    LazyLock::new(|| Bitboard::FULL.cells().map(routes_by_length).collect());

impl Routes {
    pub fn from(cell: Cell, length: u8) -> &'static Self {
        &ROUTES[cell.index()][usize::from(length) - 1]
    }

    pub fn to(&self, cell: Cell) -> &[Route] {
        &self.sorted[usize::from(self.starts[cell.index()])..usize::from(self.starts[cell.index() + 1])]
    }

    fn new(mut sorted: Vec<Route>) -> Self {
        sorted.sort_by_key(|route| (route.to, route.rotation));
        Self {
            reach: sorted.iter().fold(Bitboard::EMPTY, |reach, route| reach.with(route.to)),
            starts: array::from_fn(|cell| sorted.partition_point(|route| route.to.index() < cell) as u16),
            sorted,
        }
    }
}

fn routes_by_length(from: Cell) -> [Routes; LONGEST] {
    let standing = Route {
        between: Bitboard::EMPTY,
        to: from,
        rotation: Rotation::default(),
        steps: [Direction::Up; LONGEST],
    };
    let mut routes = vec![standing];
    array::from_fn(|taken| {
        let longer =
            |route| Direction::ALL.into_iter().filter_map(move |step| extend(from, route, taken, step));
        routes = routes.iter().copied().flat_map(longer).collect();
        Routes::new(routes.clone())
    })
}

fn extend(from: Cell, route: Route, taken: usize, step: Direction) -> Option<Route> {
    let (right, up) = [(0, 1), (0, -1), (1, 0), (-1, 0)][step as usize];
    let to = Cell::new(route.to.column() + right, route.to.row() + up)?;
    let between = if taken == 0 { Bitboard::EMPTY } else { route.between.with(route.to) };
    let mut steps = route.steps;
    steps[taken] = step;
    (to != from && !between.contains(to)).then(|| Route {
        between,
        to,
        rotation: route.rotation.then(step),
        steps,
    })
}

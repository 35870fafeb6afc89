//! Decides exactly whether a board has any solution, without looking for one.
//!
//! Legal steps depend on the footprint alone, and there are only thousands of footprints. A round trip
//! through them permutes the poses of the dice, and as every roll can be undone, the round trips form a
//! group. Each way to a footprint is a round trip followed by one fixed route, so the board is solvable
//! just when the group carries its poses to those that some route turns into a solved board.

mod group;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use self::group::{Group, Permutation, SIFT_NODES};
use super::Face;
use super::budget::{Exhausted, Meter};
use super::packed::{Footprint, Pose, Position, Step};

/// About how many search nodes [`is_solvable`] is worth, at most.
pub fn cost_in_nodes(footprint: Footprint) -> u64 {
    let (cells, dice) = ((!footprint.iron).len() as u64, footprint.rolling().len() as u64);
    let placements = (0..dice).fold(1, |ways, placed| ways * (cells - placed) / (placed + 1));
    (placements + dice * dice) * dice * SIFT_NODES
}

pub fn is_solvable(start: Position, meter: &Meter) -> Result<bool, Exhausted> {
    let poses = start.footprint.rolling().map(|cell| start.pose(cell));
    let mut round_trips = Group::new(poses.clone().chain(poses.map(adjacent_side)), meter);

    // For each footprint, where the poses on it were before the route from the start.
    let mut routes = HashMap::from([(start.footprint, Permutation::identity())]);
    let mut footprints = vec![start.footprint];
    let mut visited = 0;
    while let Some(&footprint) = footprints.get(visited) {
        visited += 1;
        let origins = routes[&footprint];
        for step in footprint.steps() {
            match routes.entry(footprint.after(step)) {
                Entry::Vacant(route) => {
                    footprints.push(*route.key());
                    route.insert(extended(origins, step));
                }
                // The opposite step closes the same round trip backward.
                Entry::Occupied(route) if step.from() < step.to() => {
                    round_trips.add(extended(origins, step).inverse().then(route.get()))?;
                }
                Entry::Occupied(_) => {}
            }
        }
    }

    round_trips.reaches_any(
        footprints
            .iter()
            .filter(|footprint| footprint.is_one_group())
            .map(|goal| goal.rolling().map(|cell| routes[goal].apply(Pose::new(cell, Face::Top))).collect()),
    )
}

fn extended(mut origins: Permutation, step: Step) -> Permutation {
    for face in Face::ROLLING {
        let pose = Pose::new(step.from(), face);
        origins.swap(pose, pose.after(step));
    }
    origins
}

/// A side that shares an edge with this one. Two such sides pin down how a die is turned.
fn adjacent_side(pose: Pose) -> Pose {
    let upright = [Face::Top, Face::Bottom].map(|face| Pose::new(pose.cell(), face)).contains(&pose);
    Pose::new(pose.cell(), if upright { Face::North } else { Face::Top })
}

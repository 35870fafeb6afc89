//! Checks each bound, and the solvability proof, against true distances.
//! These come from plain breadth-first search on layouts small enough to exhaust.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::ending::Ending;
use super::pose_values::{PoseValues, ROLL};
use super::{Assignment, Census, DirectSteps, Division, Endings, Outbid, Perimeter, Potential};
use crate::codindice::budget::Meter;
use crate::codindice::cpu::Portable;
use crate::codindice::packed::{Cells, Position, Step, Steps};
use crate::codindice::random::Random;
use crate::codindice::{Budget, Puzzle, proof};

/// A few dice with room to roll, or more that are cramped by iron.
fn exhaustible_boards() -> impl Strategy<Value = (Position, Endings)> {
    let sizes = prop::sample::select(vec![(2, 0), (4, 2), (9, 6), (11, 8), (13, 9), (14, 9), (15, 9)]);
    (sizes, any::<u64>()).prop_map(|((dice, iron), seed)| {
        let position = Position::of(&Puzzle::random(dice, iron, seed).unwrap());
        (position, Endings::new(position.footprint.iron, dice))
    })
}

fn distances_to(iron: Cells, shapes: impl Iterator<Item = Cells>) -> HashMap<Position, usize> {
    let mut pending: VecDeque<_> = shapes.map(|shape| Position::solved(iron, shape)).collect();
    let mut distances: HashMap<_, _> = pending.iter().map(|&solved| (solved, 0)).collect();
    while let Some(position) = pending.pop_front() {
        let distance = distances[&position] + 1;
        for neighbour in position.footprint.steps().map(|step| position.after(step)) {
            distances.entry(neighbour).or_insert_with(|| {
                pending.push_back(neighbour);
                distance
            });
        }
    }
    distances
}

/// A bound as the search meets it: kept up roll by roll, with the prices that the walk left.
struct Sample {
    position: Position,
    distance: usize,
    /// The steps with which a shortest solution starts.
    best: Vec<Step>,
    bound: usize,
    fresh_bound: usize,
    direct_steps: DirectSteps,
    /// The direct steps once idle favourites are dropped.
    tight_steps: DirectSteps,
}

/// Walks at random away from each ending.
fn samples(endings: &Endings) -> Vec<Sample> {
    let mut random = Random::new(0);
    let mut samples = Vec::new();
    let colour = |&shape: &Cells| (shape & Cells::DARK).len();
    let mut by_colour = endings.shapes.clone();
    by_colour.sort_by_key(colour);
    for (Ending { target }, shapes) in
        endings.list.iter().zip(by_colour.chunk_by(|a, b| colour(a) == colour(b)))
    {
        let distances = distances_to(endings.iron, shapes.iter().copied());
        let mut position = Position::solved(endings.iron, shapes[random.below(shapes.len())]);
        let (mut assignment, mut bound) = Assignment::new(Portable, target, position);
        for _ in 0..200 {
            let direct_steps = DirectSteps::of(target, &assignment);
            let fresh_bound = Assignment::new(Portable, target, position).1;
            let mut tight = assignment;
            tight.drop_idle_favourites();
            let tight_steps = DirectSteps::of(target, &tight);
            let distance = distances[&position];
            let steps: Vec<Step> = position.footprint.steps().collect();
            let best =
                steps.iter().copied().filter(|&step| distances[&position.after(step)] < distance).collect();
            samples.push(Sample { position, distance, best, bound, fresh_bound, direct_steps, tight_steps });
            let Some(&step) = steps.get(random.below(steps.len().max(1))) else { break };
            let (pose, direct) = (position.pose(step.from()), direct_steps.steps.contains(step));
            let bid = assignment.bid(Portable, target, pose, pose.after(step), direct);
            bound = match assignment.settle(Portable, bid) {
                Ok(()) if direct => bound - 1,
                Ok(()) => bound + 1,
                Err(Outbid { contested }) => {
                    assignment.reprice(Portable, target, contested);
                    bound + 1
                }
            };
            position = position.after(step);
        }
    }
    samples
}

/// Values that have had a lesson, which is as sharp as any: it sees one position at each end.
fn taught_values(start: Position, goal: Position) -> PoseValues {
    let mut values = PoseValues::new(start);
    let [near_start, near_goal] = [start, goal].map(|end| Census::of([end.key()].into_iter()));
    values.learn(&near_start, &near_goal, 0);
    values
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_assignment_stays_cheapest_and_falls_short_by_an_even_number((_, endings) in exhaustible_boards()) {
        for Sample { distance, bound, fresh_bound, .. } in samples(&endings) {
            prop_assert_eq!(bound, fresh_bound);
            prop_assert!(bound <= distance && (distance - bound) % 2 == 0, "{bound} for {distance}");
        }
    }

    #[test]
    fn jams_rule_out_no_shortest_solution((_, endings) in exhaustible_boards()) {
        for Sample { position, distance, best, bound, direct_steps, tight_steps, .. } in samples(&endings) {
            let has_best = |steps: Steps| best.iter().all(|&step| steps.contains(step));
            let allows_best = |direct_steps: DirectSteps| direct_steps.affordable(position.footprint, (distance - bound) as u8).is_some_and(has_best);
            prop_assert!(allows_best(direct_steps), "{position:?}");
            prop_assert!(distance > bound || allows_best(tight_steps), "{position:?}");
        }
    }

    #[test]
    fn the_perimeter_is_exact_wherever_it_reaches(
        (_, endings) in exhaustible_boards(),
        max_bytes in prop::sample::select(vec![0, 1 << 12, 1 << 16, 1 << 24]),
    ) {
        let mut perimeter = Perimeter::new(endings.iron, max_bytes);
        perimeter.grow(Portable, &endings.shapes, usize::MAX, &Meter::start(&Budget::default())).unwrap();
        for (position, distance) in distances_to(endings.iron, endings.shapes.iter().copied()) {
            prop_assert!(max_bytes < 1 << 24 || perimeter.covers(distance));
            for rolls in [distance.saturating_sub(1), distance].into_iter().filter(|&rolls| perimeter.covers(rolls)) {
                prop_assert_eq!(perimeter.admits(position, rolls), rolls == distance);
            }
        }
    }

    #[test]
    fn values_and_region_tables_never_overestimate((start, endings) in exhaustible_boards(), size in 0..=5_usize) {
        let goals: Vec<_> = endings.solved_positions().collect();
        prop_assume!(!goals.is_empty());
        let values = taught_values(start, goals[0]);
        let sum = |position: Position| position.footprint.rolling().map(|cell| values.of(position.pose(cell))).sum::<i32>();
        let at_goal = goals.iter().map(|&goal| sum(goal)).max().unwrap();
        let regions = Division::candidates(endings.iron, size).first().copied().unwrap_or_default().regions(endings.iron);
        let budget = Budget::default();
        let tables = regions.each_ref().map(|region| region.wastes(Portable, &values, start, &goals, &Meter::start(&budget)).unwrap().entries_mut().to_vec());
        for (position, distance) in distances_to(endings.iron, endings.shapes.iter().copied()) {
            let waste = |region: usize| i32::from(tables[region][regions[region].index(position)][0]);
            prop_assert!(sum(position) - at_goal + waste(0) + waste(1) <= ROLL * distance as i32, "{position:?}");
        }
    }

    #[test]
    fn no_roll_changes_the_potential_by_more_than_it_may(dice in 6..=15_usize, iron in 0..5_usize, seed: u64, size in 0..=7_usize) {
        let mut position = Position::of(&Puzzle::random(dice, iron, seed).unwrap());
        let endings = Endings::new(position.footprint.iron, dice);
        let goals: Vec<_> = endings.solved_positions().collect();
        prop_assume!(!goals.is_empty());
        let division = Division::candidates(endings.iron, size).first().copied().unwrap_or_default();
        let values = taught_values(position, goals[0]);
        let potential = Potential::new(Portable, position, &goals, &values, division, &Meter::start(&Budget::default())).unwrap();
        let of = |position| potential.at(position);
        let mut random = Random::new(seed);
        for _ in 0..2000 {
            let neighbours: Vec<_> = position.footprint.steps().map(|step| position.after(step)).collect();
            for &neighbour in &neighbours {
                prop_assert!((of(neighbour) - of(position)).abs() <= Potential::MAX_CHANGE, "{position:?}");
            }
            position = *neighbours.get(random.below(neighbours.len().max(1))).unwrap_or(&position);
        }
    }

    #[test]
    fn the_proof_calls_solvable_just_the_boards_that_are((position, endings) in exhaustible_boards()) {
        let solvable = distances_to(endings.iron, endings.shapes.iter().copied());
        let budget = Budget::default();
        prop_assert_eq!(proof::is_solvable(position, &Meter::start(&budget)), Ok(solvable.contains_key(&position)));
        // The farthest solvable board needs the most of the group.
        if let Some((&farthest, _)) = solvable.iter().max_by_key(|&(position, distance)| (distance, position.key())) {
            prop_assert_eq!(proof::is_solvable(farthest, &Meter::start(&budget)), Ok(true));
        }
    }
}

#[test]
fn jams_show_slack_that_the_assignment_misses() {
    let samples = samples(&Endings::new(Cells(0xFF00), 12));
    assert!(
        samples.iter().any(|sample| sample.direct_steps.affordable(sample.position.footprint, 0).is_none())
    );
}

//! A permutation group on poses, held as a Schreier-Sims chain of stabilisers.
//! It answers one question: can some element carry the base into a given set of poses?

use std::collections::HashSet;

use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::packed::Pose;

/// The work of sifting one permutation, in search nodes.
pub const SIFT_NODES: u64 = 16;

/// Keeps the memory of failed sets to a small share of the budget.
const BUDGET_BYTES_PER_TRIED_SET: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Permutation([u8; Pose::COUNT]);

impl Permutation {
    pub fn identity() -> Permutation {
        Permutation::from_fn(|pose| pose)
    }

    pub fn from_fn(image: impl Fn(Pose) -> Pose) -> Permutation {
        Permutation(std::array::from_fn(|pose| image(Pose(pose as u8)).0))
    }

    pub fn apply(&self, pose: Pose) -> Pose {
        Pose(self.0[pose.index()])
    }

    pub fn swap(&mut self, one: Pose, other: Pose) {
        self.0.swap(one.index(), other.index());
    }

    pub fn then(&self, next: &Permutation) -> Permutation {
        Permutation::from_fn(|pose| next.apply(self.apply(pose)))
    }

    pub fn inverse(&self) -> Permutation {
        let mut inverse = *self;
        for (pose, &image) in (0..).zip(&self.0) {
            inverse.0[Pose(image).index()] = pose;
        }
        inverse
    }
}

/// The subgroup that fixes the base poses of all earlier levels.
struct Level {
    base: Pose,
    generators: Vec<Permutation>,
    /// For each pose in the orbit of `base`, an element that takes it back to `base`.
    returns: Vec<Option<Box<Permutation>>>,
}

pub struct Group<'a> {
    levels: Vec<Level>,
    meter: &'a Meter<'a>,
}

impl<'a> Group<'a> {
    /// The trivial group. Of the elements added later, only the identity may fix the whole base.
    pub fn new(base: impl Iterator<Item = Pose>, meter: &'a Meter) -> Group<'a> {
        let level = |base: Pose| {
            let mut returns = vec![None; Pose::COUNT];
            returns[base.index()] = Some(Box::new(Permutation::identity()));
            Level { base, generators: Vec::new(), returns }
        };
        Group { levels: base.map(level).collect(), meter }
    }

    pub fn add(&mut self, generator: Permutation) -> Result<(), Exhausted> {
        self.add_at(0, generator)
    }

    fn add_at(&mut self, depth: usize, generator: Permutation) -> Result<(), Exhausted> {
        self.meter.spend(SIFT_NODES)?;
        if self.contains(depth, generator) {
            return Ok(());
        }
        let level = &mut self.levels[depth];
        level.generators.push(generator);
        let mut pending: Vec<_> =
            level.returns.iter().flatten().map(|back| back.inverse().then(&generator)).collect();
        while let Some(element) = pending.pop() {
            let level = &mut self.levels[depth];
            match &mut level.returns[element.apply(level.base).index()] {
                Some(back) => {
                    let fixing_base = element.then(back);
                    self.add_at(depth + 1, fixing_base)?;
                }
                unknown => {
                    *unknown = Some(Box::new(element.inverse()));
                    pending.extend(level.generators.iter().map(|generator| element.then(generator)));
                }
            }
        }
        Ok(())
    }

    fn contains(&self, depth: usize, mut element: Permutation) -> bool {
        for level in &self.levels[depth..] {
            let image = element.apply(level.base);
            match &level.returns[image.index()] {
                None => return false,
                Some(_) if image == level.base => {}
                Some(back) => element = element.then(back),
            }
        }
        true
    }

    /// Whether some element carries the start of the base onto one of these equally long sets of poses.
    pub fn reaches_any(&self, targets: impl Iterator<Item = Vec<Pose>>) -> Result<bool, Exhausted> {
        let mut tried = HashSet::new();
        let orbits = self.orbits();
        for target in targets {
            // No element changes how many poses lie in an orbit. This spares most of the backtracking.
            let base = self.levels[..target.len()].iter().map(|level| level.base);
            if census(&orbits, base) != census(&orbits, target.iter().copied()) {
                continue;
            }
            if self.reaches(0, &target, &mut tried)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For each pose, the lowest pose that the group can carry it to.
    fn orbits(&self) -> [u8; Pose::COUNT] {
        let mut lowest = Permutation::identity().0;
        loop {
            let before = lowest;
            for generator in self.levels.iter().take(1).flat_map(|level| &level.generators) {
                for (pose, &image) in generator.0.iter().enumerate() {
                    lowest[pose] = lowest[pose].min(lowest[Pose(image).index()]);
                }
            }
            if lowest == before {
                return lowest;
            }
        }
    }

    /// Tries each pose of `target` as the image of this level's base, and leaves the others to the next level.
    fn reaches(&self, depth: usize, target: &[Pose], tried: &mut HashSet<u128>) -> Result<bool, Exhausted> {
        if target.is_empty() {
            return Ok(true);
        }
        if tried.len() > self.meter.budget.memory_bytes / BUDGET_BYTES_PER_TRIED_SET {
            tried.clear();
        }
        if !tried.insert(target.iter().map(|pose| 1 << pose.index()).sum()) {
            return Ok(false);
        }
        self.meter.spend(SIFT_NODES)?;
        for &image in target {
            if let Some(back) = &self.levels[depth].returns[image.index()] {
                let others = target.iter().filter(|&&pose| pose != image);
                if self.reaches(
                    depth + 1,
                    &others.map(|&pose| back.apply(pose)).collect::<Vec<_>>(),
                    tried,
                )? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

fn census(orbits: &[u8; Pose::COUNT], poses: impl Iterator<Item = Pose>) -> Vec<u8> {
    let mut census: Vec<u8> = poses.map(|pose| orbits[pose.index()]).collect();
    census.sort_unstable();
    census
}

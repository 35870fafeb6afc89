//! The rules and the potential of one board, in small tables.
//! A roll takes a few lookups and no branch, where [`Position::after`] may have to flood a group.

use crate::codindice::bounds::{Features, Potential};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Cells, Footprint, Pose, Position, Step, Steps};
use crate::codindice::{Cell, Face};

/// A position with what its potential depends on.
#[derive(Clone, Copy, Default)]
pub struct State {
    /// As [`Position::key`] gives it.
    pub key: u64,
    features: Features,
    /// The number of its footprint.
    footprint: u32,
}

/// What a footprint allows.
pub struct Choices {
    pub steps: Steps,
    /// The steps after which all dice are one group.
    pub settling: Steps,
    /// Where the exits for its steps start.
    first_exit: u32,
    leader: u8,
}

/// The footprint to which a step leads, and its *leader*: the first cell of Rossi's group.
#[derive(Clone, Copy)]
struct Exit {
    footprint: u16,
    leader: u8,
}

/// What a roll changes, given its step and the face of its die.
#[derive(Clone, Copy, Default)]
struct Change {
    faces: u64,
    features: Features,
}

pub struct Space {
    iron: Cells,
    potential: Potential,
    changes: [[Change; 8]; Step::COUNT],
    /// For each set of occupied cells, the number of its first footprint. Those with Rossi elsewhere follow.
    first_footprints: Vec<u16>,
    choices: Vec<Choices>,
    exits: Vec<Exit>,
}

impl Space {
    pub fn new(Footprint { iron, occupied, .. }: Footprint, potential: Potential) -> Space {
        let mut changes = [[Change::default(); 8]; Step::COUNT];
        for step in Steps::between(!iron, !iron) {
            for before in Face::ROLLING.map(|face| Pose::new(step.from(), face)) {
                let after = before.after(step);
                changes[step.index()][usize::from(before.face_bits())] = Change {
                    faces: Position::key_bits(before) ^ Position::key_bits(after),
                    features: potential.features_of(after) - potential.features_of(before),
                };
            }
        }

        // No number of dice has more than 40,000 footprints.
        let (mut footprints, mut first_footprints) = (Vec::new(), vec![0; 1 << 16]);
        for occupied in iron.supersets(occupied.len()) {
            first_footprints[usize::from(occupied.0)] = footprints.len() as u16;
            footprints.extend(occupied.groups().map(|group| Footprint { iron, occupied, group }));
        }
        let leader = |footprint: Footprint| footprint.group.first().index() as u8;
        let exit = |to: Footprint| {
            let earlier = to.occupied.groups().take_while(|&group| group != to.group).count();
            Exit {
                footprint: first_footprints[usize::from(to.occupied.0)] + earlier as u16,
                leader: leader(to),
            }
        };
        let (mut choices, mut exits) = (Vec::new(), Vec::new());
        for footprint in footprints {
            let steps = footprint.steps();
            let settling = steps.filter(|&step| footprint.after(step).is_one_group()).collect();
            choices.push(Choices {
                steps,
                settling,
                first_exit: exits.len() as u32,
                leader: leader(footprint),
            });
            exits.extend(steps.map(|step| exit(footprint.after(step))));
        }
        Space { iron, potential, changes, first_footprints, choices, exits }
    }

    pub fn bytes(&self) -> usize {
        self.potential.bytes() + size_of_val(&self.choices[..]) + size_of_val(&self.exits[..])
    }

    #[inline(always)]
    pub fn state(&self, key: u64) -> State {
        let features = Cell::all().map(|cell| self.potential.features_of(Position::pose_in_key(key, cell)));
        let occupied = self.iron | Position::rolling_in_key(key);
        let mut footprint = self.first_footprints[usize::from(occupied.0)].into();
        while u64::from(self.choices[footprint as usize].leader) != key >> Position::FACE_BITS {
            footprint += 1;
        }
        State { key, features: features.fold(Features::default(), |sum, one| sum + one), footprint }
    }

    #[inline(always)]
    pub fn prefetch_potential(&self, cpu: impl Cpu, state: State) {
        self.potential.prefetch(cpu, state.features);
    }

    #[inline(always)]
    pub fn potential(&self, state: State) -> i32 {
        self.potential.of(state.features)
    }

    #[inline(always)]
    pub fn choices(&self, state: State) -> &Choices {
        &self.choices[state.footprint as usize]
    }

    /// The state after one of its `choices`.
    #[inline(always)]
    pub fn after(&self, state: State, choices: &Choices, step: Step) -> State {
        let face_bits = Position::pose_in_key(state.key, step.from()).face_bits();
        let change = self.changes[step.index()][usize::from(face_bits)];
        let exit = self.exits[choices.first_exit as usize + (choices.steps & Steps::before(step)).len()];
        let faces = (state.key ^ change.faces) & ((1 << Position::FACE_BITS) - 1);
        State {
            key: faces | u64::from(exit.leader) << Position::FACE_BITS,
            features: state.features + change.features,
            footprint: exit.footprint.into(),
        }
    }
}

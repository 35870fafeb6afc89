//! The class whose bots play in a tournament, as it is saved with the games.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::store::{Marking, SolverInfo};

/// All that marks depend on, apart from the games.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Roster {
    pub marking: Marking,
    /// One whose bot could not be built is not among `setup.bots`. The others have the same names there.
    pub students: Vec<SolverInfo>,
}

impl Roster {
    /// Whether two shards would give the same marks for the same games.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let agree = |(one, other): (&SolverInfo, &SolverInfo)| {
            (&one.name, &one.student.digest, one.student.lateness, &one.student.decision)
                == (&other.name, &other.student.digest, other.student.lateness, &other.student.decision)
        };
        self.marking == other.marking
            && self.students.len() == other.students.len()
            && self.students.iter().zip(&other.students).all(agree)
    }

    /// Adds what another shard's games showed of the students.
    pub(super) fn learn_from(&mut self, other: Self) {
        for (own, other) in self.students.iter_mut().zip(other.students) {
            own.review = own.review.take().or(other.review);
            for flag in other.student.flags {
                if !own.student.flags.contains(&flag) {
                    own.student.flags.push(flag);
                }
            }
        }
    }
}

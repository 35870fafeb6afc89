//! Builds a board backward from a solved one, a roll at a time.
//! A roll is kept only if the search confirms that the shortest solution grew, and is still alone.

use crate::codindice::bounds::Endings;
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::packed::{Position, Step};
use crate::codindice::random::Random;
use crate::codindice::search::{self, Question, Shortest, Strategy};

/// Dead ends are common, but one that takes this many tries for each roll is better left for a fresh start.
const TRIES_PER_ROLL: usize = 40;

pub struct Growth<'a> {
    endings: &'a Endings,
    meter: &'a Meter<'a>,
    allow_ties: bool,
    aim: usize,
    tries_left: usize,
    /// The board with the longest solution so far, and that solution.
    pub longest: Option<(Position, Vec<Step>)>,
}

impl<'a> Growth<'a> {
    pub fn new(endings: &'a Endings, meter: &'a Meter, allow_ties: bool, aim: usize) -> Growth<'a> {
        Growth { endings, meter, allow_ties, aim, tries_left: aim * TRIES_PER_ROLL, longest: None }
    }

    /// Tries, depth first and in random order, the boards that lead to the one that `solution` solves.
    pub fn extend(
        &mut self,
        position: Position,
        solution: &[Step],
        random: &mut Random,
    ) -> Result<(), Exhausted> {
        let question = Question {
            max_rolls: solution.len() + 1,
            look_for_tie: !self.allow_ties,
            strategy: Strategy::IdaOnly,
        };
        let mut steps: Vec<Step> =
            position.footprint.steps().filter(|step| Some(step) != solution.first()).collect();
        random.shuffle(&mut steps);
        for step in steps {
            if self.tries_left == 0 || self.longest_rolls() == self.aim {
                break;
            }
            self.tries_left -= 1;
            let earlier = position.after(step);
            if let Some(Shortest { steps, tie: None }) =
                search::answer(question, earlier, self.endings, self.meter)?
                && steps.len() > solution.len()
            {
                if steps.len() > self.longest_rolls() {
                    self.longest = Some((earlier, steps.clone()));
                }
                self.extend(earlier, &steps, random)?;
            }
        }
        Ok(())
    }

    fn longest_rolls(&self) -> usize {
        self.longest.as_ref().map_or(0, |(_, steps)| steps.len())
    }
}

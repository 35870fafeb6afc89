//! The data of a page's replays: every position as the judge computed it. `page/data.d.ts` describes it too.

use std::io;

use reference_solver::codindice::{Cell, Die, Direction, Face, Puzzle, Roll};
use serde::Serialize;

use crate::model::Record;
use crate::problem::codindice::judge::{Board, positions};
use crate::problem::codindice::{dice_of, evidence_of};
use crate::report::html::{Replayer, Shelf};
use crate::store::CaseInfo;

#[derive(Default, Serialize)]
pub struct Tracks<'a> {
    starts: Shelf<&'a str, Start>,
    tracks: Shelf<(&'a str, &'a [Roll]), Vec<Step>>,
}

#[derive(Serialize)]
pub struct Figures {
    dice: usize,
    optimal: Option<usize>,
}

/// `start`, `answer` and `shortest` are indices on the shelves.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    start: usize,
    answer: usize,
    shortest: usize,
    /// The die and the direction of a roll that the judge refused, which follows `answer`.
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<(usize, u8)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed_roll: Option<usize>,
    rolls: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls_given: Option<usize>,
}

#[derive(Serialize)]
struct Start {
    dice: Vec<Pose>,
    rossi: usize,
    group: u32,
}

/// A cell, counted in reading order, and where the six is.
#[derive(Serialize)]
struct Pose(u8, u8);

/// The die that rolled, its direction, its cell and six afterwards, and Rossi's group afterwards.
#[derive(Serialize)]
struct Step(usize, u8, u8, u8, u32);

impl<'a> Replayer<'a> for Tracks<'a> {
    type Figures = Figures;
    type Replay = Replay;

    const ORDERS: &'static [(&'static str, &'static str)] =
        &[("dice", "Fewest dice first"), ("optimal", "Fewest rolls first")];

    fn figures<'r>(case: &CaseInfo, mut records: impl Iterator<Item = &'r Record>) -> Figures {
        Figures { dice: dice_of(case).len(), optimal: records.find_map(|record| evidence_of(record).optimal) }
    }

    fn replay(&mut self, case: &'a CaseInfo, record: &'a Record) -> io::Result<Option<Replay>> {
        let Ok(puzzle) = Puzzle::new(dice_of(case).to_vec()) else { return Ok(None) };
        let evidence = evidence_of(record);
        let mut track = |rolls: &'a [Roll]| self.tracks.place((&case.id, rolls), || steps(&puzzle, rolls));
        let (answer, shortest) = (track(&evidence.answer)?, track(&evidence.shortest)?);
        let refused = evidence.answer.get(self.tracks.values[answer].len());
        Ok(Some(Replay {
            start: self.starts.place(&case.id, || Start::of(&Board::new(&puzzle)))?,
            answer,
            shortest,
            refused: refused.map(|roll| (roll.die, direction_code(roll.direction))),
            failed_roll: evidence.failed_roll,
            rolls: evidence.rolls,
            rolls_given: evidence.rolls_given,
        }))
    }

    fn bytes(&self) -> usize {
        self.starts.bytes + self.tracks.bytes
    }
}

fn steps(puzzle: &Puzzle, rolls: &[Roll]) -> Vec<Step> {
    let step = |(roll, after): (&Roll, &Board)| {
        let Pose(cell, six) = Pose::of(&after.dice()[roll.die]);
        Step(roll.die, direction_code(roll.direction), cell, six, group_bits(after))
    };
    rolls.iter().zip(&positions(puzzle, rolls)[1..]).map(step).collect()
}

impl Start {
    fn of(board: &Board) -> Self {
        Self {
            dice: board.dice().iter().map(Pose::of).collect(),
            rossi: board.rossi(),
            group: group_bits(board),
        }
    }
}

impl Pose {
    fn of(Die { cell, face }: &Die) -> Self {
        // In the order of `SIXES` in `page/puzzle-board.js`.
        let six = match face {
            Face::Top => 0,
            Face::Bottom => 1,
            Face::North => 2,
            Face::South => 3,
            Face::East => 4,
            Face::West => 5,
            Face::Iron => 6,
        };
        Self(cell.y() * Cell::SIDE + cell.x(), six)
    }
}

/// In the order of `DIRECTIONS` in `page/puzzle-board.js`.
fn direction_code(direction: Direction) -> u8 {
    match direction {
        Direction::Left => 0,
        Direction::Right => 1,
        Direction::Up => 2,
        Direction::Down => 3,
    }
}

fn group_bits(board: &Board) -> u32 {
    board.rossis_group().iter().map(|die| 1 << die).sum()
}

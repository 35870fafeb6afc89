//! Gives the verdict on an answer: the judge rules on its rolls, and the reference on its length.

use std::cmp::Ordering;
use std::sync::Arc;

use reference_solver::codindice::{Outcome, Roll, Solver};

use crate::case::Case;
use crate::judge::codindice::{self as judge, Board, Fault, Reading, Replay};
use crate::results::{Position, Record, Verdict};
use crate::support::text::count;

/// The record of `output` as an answer to `case`, with no usage in it.
pub fn answer(
    solver: &Arc<str>,
    case: &Case,
    output: &[u8],
    reading: Reading,
    reference: &mut Solver,
) -> Record {
    let Replay { rolls, board, fault, leniency } = judge::replay(&case.puzzle, output, reading);
    let accepted = Record {
        rolls: Some(rolls.len()),
        optimal: case.optimal,
        answer: rolls.iter().copied().take(Record::MOST_ROLLS).collect(),
        leniency: leniency.map(|leniency| leniency.to_string()),
        ..Record::new(solver, &case.id, Verdict::Accepted, "")
    };
    match fault {
        Some(fault) => failure(with_fault(accepted, &fault, &board), case, reference),
        None if case.optimal == Some(rolls.len()) => accepted,
        None => weigh_length(accepted, &rolls, case, reference),
    }
}

/// Completes the record of a failure with a shortest solution, or moves the blame to a faulty case.
pub fn failure(record: Record, case: &Case, reference: &mut Solver) -> Record {
    let board = record.board.clone().or_else(|| Some(Position::from(&Board::new(&case.puzzle))));
    match proven(case, reference) {
        Ok(shortest) => {
            Record { optimal: Some(shortest.len()), shortest: shortest.to_vec(), board, ..record }
        }
        // This failure does not depend on the optimum, so the stored one may stay unconfirmed.
        Err(_) if case.optimal.is_some() && *case.solved_by(reference) == Outcome::Undecided => {
            Record { optimal: case.optimal, board, ..record }
        }
        Err(flaw) => judge_error(record, flaw),
    }
}

/// A shortest solution that agrees with the stored optimum, or why no length can be judged on `case`.
pub fn proven<'a>(case: &'a Case, reference: &mut Solver) -> Result<&'a [Roll], String> {
    let id = &case.id;
    match (case.solved_by(reference), case.optimal) {
        (Outcome::Unsolvable, _) => Err(format!("case {id} has no solution, as the reference proved")),
        (Outcome::Undecided, _) => {
            Err(format!("the reference could not decide case {id} in time (--search-limit gives it longer)"))
        }
        (Outcome::Solved(shortest), Some(stored)) if stored != shortest.len() => Err(format!(
            "case {id} stores optimal: {stored}, but a shortest solution has {}",
            count(shortest.len(), "roll")
        )),
        (Outcome::Solved(shortest), _) => Ok(shortest),
    }
}

fn with_fault(mut record: Record, fault: &Fault, board: &Board) -> Record {
    record.verdict = match *fault {
        Fault::BadLine(_) => Verdict::BadOutput,
        Fault::Unsolved { .. } => Verdict::Unsolved,
        Fault::IllegalRoll { number, roll, .. } => {
            record.failed_roll = Some(number);
            record.answer.extend((number <= Record::MOST_ROLLS).then_some(roll));
            Verdict::IllegalRoll
        }
    };
    Record { message: fault.to_string(), board: Some(board.into()), ..record }
}

fn weigh_length(record: Record, rolls: &[Roll], case: &Case, reference: &mut Solver) -> Record {
    let shortest = match proven(case, reference) {
        Ok(shortest) => shortest,
        Err(flaw) => return judge_error(record, flaw),
    };
    let record = Record { optimal: Some(shortest.len()), ..record };
    let lengths = format!("solved in {}, but the optimum is {}", count(rolls.len(), "roll"), shortest.len());
    match rolls.len().cmp(&shortest.len()) {
        Ordering::Equal => record,
        Ordering::Less => {
            judge_error(record, format!("{lengths} by the reference, which is a bug in the referee"))
        }
        Ordering::Greater => {
            let record = Record { verdict: Verdict::NotShortest, ..record };
            let Some(turn) = judge::find_wrong_turn(&case.puzzle, rolls, shortest, reference) else {
                return failure(Record { message: lengths, ..record }, case, reference);
            };
            let (before, wrong) = (&rolls[..turn.number - 1], rolls[turn.number - 1]);
            Record {
                message: format!(
                    "{lengths}: after roll {} ({wrong}) no shortest solution was left",
                    turn.number
                ),
                failed_roll: Some(turn.number),
                board: judge::positions(&case.puzzle, before).last().map(Position::from),
                shortest: turn.shortest,
                ..record
            }
        }
    }
}

fn judge_error(record: Record, message: String) -> Record {
    Record { verdict: Verdict::JudgeError, message, optimal: None, failed_roll: None, board: None, ..record }
}

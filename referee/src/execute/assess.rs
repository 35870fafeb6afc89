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
    if let Some(flaw) = flaw_in(case, reference) {
        return judge_error(record, flaw);
    }
    let board = record.board.or_else(|| Some(Position::from(&Board::new(&case.puzzle))));
    match case.solved_by(reference) {
        Outcome::Solved(shortest) => {
            Record { optimal: Some(shortest.len()), shortest: shortest.clone(), board, ..record }
        }
        _ => Record { optimal: case.optimal, board, ..record },
    }
}

/// Why no solver can be judged on `case`, if that is so. This makes the reference solve it.
pub fn flaw_in(case: &Case, reference: &mut Solver) -> Option<String> {
    match (case.solved_by(reference), case.optimal) {
        (Outcome::Unsolvable, _) => {
            Some(format!("case {} has no solution, as the reference proved", case.id))
        }
        (Outcome::Undecided, None) => Some(undecided(case)),
        (Outcome::Solved(shortest), Some(stored)) if stored != shortest.len() => Some(format!(
            "case {} stores optimal: {stored}, but a shortest solution has {}",
            case.id,
            count(shortest.len(), "roll")
        )),
        _ => None,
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
    if let Some(flaw) = flaw_in(case, reference) {
        return judge_error(record, flaw);
    }
    let Outcome::Solved(shortest) = case.solved_by(reference) else {
        return judge_error(record, undecided(case));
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

fn undecided(case: &Case) -> String {
    format!("the reference could not decide case {} in time (--search-limit gives it longer)", case.id)
}

fn judge_error(record: Record, message: String) -> Record {
    Record { verdict: Verdict::JudgeError, message, optimal: None, failed_roll: None, board: None, ..record }
}

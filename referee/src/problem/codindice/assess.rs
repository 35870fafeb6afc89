//! Gives the verdict on an answer: the judge rules on its rolls, and the reference on its length.

use std::cmp::Ordering;

use reference_solver::codindice::{Outcome, Roll, Solver};

use super::judge::{self, Board, Fault, Reading, Replay};
use super::suite::Case;
use crate::model::{self, Position, RollEvidence, Verdict};
use crate::support::text::count;

/// The most rolls of an answer that are kept. No known board needs half as many.
const MOST_ROLLS: usize = 256;

type Judgement = model::Judgement<RollEvidence>;

pub fn answer(case: &Case, output: &[u8], reading: Reading, reference: &mut Solver) -> Judgement {
    let Replay { rolls, board, fault, leniency } = judge::replay(&case.puzzle, output, reading);
    let evidence = RollEvidence {
        rolls: Some(rolls.len()),
        optimal: case.optimal,
        answer: rolls.iter().copied().take(MOST_ROLLS).collect(),
        leniency: leniency.map(|leniency| leniency.to_string()),
        ..RollEvidence::default()
    };
    match fault {
        Some(fault) => failure(with_fault(evidence, &fault, &board), case, reference),
        None if case.optimal == Some(rolls.len()) => accepted(evidence),
        None => weigh_length(evidence, &rolls, case, reference),
    }
}

/// Completes a failure with a shortest solution, or moves the blame to a faulty case.
pub fn failure(mut failure: Judgement, case: &Case, reference: &mut Solver) -> Judgement {
    let evidence = &mut failure.evidence;
    evidence.board.get_or_insert_with(|| Position::from(&Board::new(&case.puzzle)));
    match proven(case, reference) {
        Ok(shortest) => (evidence.optimal, evidence.shortest) = (Some(shortest.len()), shortest.to_vec()),
        // This failure does not depend on the optimum, so the stored one may stay unconfirmed.
        Err(_) if case.optimal.is_some() && *case.solved_by(reference) == Outcome::Undecided => {
            evidence.optimal = case.optimal
        }
        Err(flaw) => return judge_error(failure.evidence, flaw),
    }
    failure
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

fn with_fault(mut evidence: RollEvidence, fault: &Fault, board: &Board) -> Judgement {
    evidence.board = Some(board.into());
    let verdict = match *fault {
        Fault::BadLine(_) => Verdict::BadOutput,
        Fault::Unsolved { .. } => Verdict::Unsolved,
        Fault::IllegalRoll { number, given, roll, .. } => {
            evidence.rolls_given = Some(given);
            evidence.failed_roll = Some(number);
            evidence.answer.extend((number <= MOST_ROLLS).then_some(roll));
            Verdict::IllegalRoll
        }
    };
    Judgement::with(verdict, fault, evidence)
}

fn weigh_length(
    mut evidence: RollEvidence,
    rolls: &[Roll],
    case: &Case,
    reference: &mut Solver,
) -> Judgement {
    let shortest = match proven(case, reference) {
        Ok(shortest) => shortest,
        Err(flaw) => return judge_error(evidence, flaw),
    };
    evidence.optimal = Some(shortest.len());
    let lengths = format!("solved in {}, but the optimum is {}", count(rolls.len(), "roll"), shortest.len());
    match rolls.len().cmp(&shortest.len()) {
        Ordering::Equal => accepted(evidence),
        Ordering::Less => {
            judge_error(evidence, format!("{lengths} by the reference, which is a bug in the referee"))
        }
        Ordering::Greater => {
            let verdict = Verdict::NotShortest;
            let Some(turn) = judge::find_wrong_turn(&case.puzzle, rolls, shortest, reference) else {
                return failure(Judgement::with(verdict, lengths, evidence), case, reference);
            };
            let (before, wrong) = (&rolls[..turn.number - 1], rolls[turn.number - 1]);
            evidence.failed_roll = Some(turn.number);
            evidence.board = judge::positions(&case.puzzle, before).last().map(Position::from);
            evidence.shortest = turn.shortest;
            let message =
                format!("{lengths}: after roll {} ({wrong}) no shortest solution was left", turn.number);
            Judgement::with(verdict, message, evidence)
        }
    }
}

fn accepted(evidence: RollEvidence) -> Judgement {
    Judgement::with(Verdict::Accepted, "", evidence)
}

fn judge_error(evidence: RollEvidence, message: String) -> Judgement {
    let evidence = RollEvidence { optimal: None, failed_roll: None, board: None, ..evidence };
    Judgement::with(Verdict::JudgeError, message, evidence)
}

impl From<&Board> for Position {
    fn from(board: &Board) -> Self {
        Self { dice: board.dice().to_vec(), rossi: board.rossi(), group: board.rossis_group() }
    }
}

//! One answer told roll by roll, with the board after each.

use reference_solver::codindice::{Puzzle, Roll};

use super::{Boards, board};
use crate::model::{Record, Verdict};
use crate::problem::codindice::evidence_of;
use crate::problem::codindice::judge::positions;
use crate::report::explain;
use crate::report::terminal::indent;
use crate::support::text::count;

pub fn tell(puzzle: &Puzzle, record: &Record) -> String {
    let evidence = evidence_of(record);
    let wrong_turn = evidence.failed_roll.filter(|_| record.verdict == Verdict::NotShortest);
    let ending = match record.verdict {
        Verdict::Accepted => {
            format!("accepted: solved in {}, which is the optimum\n", count(evidence.answer.len(), "roll"))
        }
        verdict => format!("{verdict}:\n{}", indent(&explain::evidence_for_staff(record, &Boards))),
    };
    format!("{}\n{ending}", rolls(puzzle, &evidence.answer, wrong_turn))
}

/// The board at the start, and after each of `rolls` for as long as they are legal.
pub fn rolls(puzzle: &Puzzle, rolls: &[Roll], wrong_turn: Option<usize>) -> String {
    let boards = positions(puzzle, rolls);
    let drawn = |index: usize| indent(&board::draw(&(&boards[index]).into()));
    let mut story = format!("{}\n\nStart\n{}", board::LEGEND, drawn(0));
    for (number, (roll, pair)) in (1..).zip(rolls.iter().zip(boards.windows(2))) {
        let (from, to) = (pair[0].dice()[roll.die], pair[1].dice()[roll.die]);
        let remark = if wrong_turn == Some(number) { "  <- the wrong turn" } else { "" };
        story += &format!(
            "\nRoll {number}: {roll}, from {} {} to {} {}{remark}\n",
            from.cell, from.face, to.cell, to.face
        );
        story += &drawn(number);
    }
    story
}

//! Draws a Dice Duel board in text, with a move's path marked.
//! Row 8 is at the top, so that U goes up.

use reference_solver::duel::{Cell, Player};

use crate::duel::rules::Board;

pub const LEGEND: &str = "Player 0's dice are x and player 1's are o, each with its top face. A path starts at ( ), \
                          passes the cells numbered by step, and ends at [ ].";

pub fn draw(board: &Board, path: &[Cell]) -> String {
    let mut drawing = String::new();
    for row in (0..8).rev() {
        let cells: String =
            (0..8).filter_map(|column| Cell::new(column, row)).map(|cell| label(board, path, cell)).collect();
        drawing += &format!("{} {}\n", row + 1, cells.trim_end());
    }
    drawing + "    A   B   C   D   E   F   G   H\n"
}

pub fn mark(player: Player) -> char {
    ['x', 'o'][player.index()]
}

fn label(board: &Board, path: &[Cell], cell: Cell) -> String {
    let step = path.iter().position(|&on_path| on_path == cell);
    let content = match (board.die_on(cell), step) {
        (Some(die), _) => format!("{}{}", mark(die.owner), die.faces.top),
        (None, Some(step @ 1..)) => format!("{step:2}"),
        (None, _) => " .".to_owned(),
    };
    match step {
        Some(0) => format!("({content})"),
        Some(step) if step + 1 == path.len() => format!("[{content}]"),
        _ => format!(" {content} "),
    }
}

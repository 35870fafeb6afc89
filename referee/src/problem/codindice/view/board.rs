//! Draws a CodinDice board in text, with Rossi and his group marked.

use std::fmt::Write;

use reference_solver::codindice::Cell;

use crate::model::Position;

pub const LEGEND: &str = "Each die shows its id and where its six is. @ is Rossi, [ ] his group.";

const CELL_WIDTH: usize = 13;

pub fn draw(position: &Position) -> String {
    let mut drawing = String::from("    ");
    for x in 0..Cell::SIDE {
        let _ = write!(drawing, "{:^CELL_WIDTH$}", format!("x={x}"));
    }
    for cell in Cell::all() {
        if cell.x() == 0 {
            drawing.truncate(drawing.trim_end().len());
            let _ = write!(drawing, "\ny={} ", cell.y());
        }
        let _ = write!(drawing, "{:^CELL_WIDTH$}", label(position, cell));
    }
    drawing.trim_end().to_owned() + "\n"
}

fn label(position: &Position, cell: Cell) -> String {
    match position.dice.iter().enumerate().find(|(_, die)| die.cell == cell) {
        None => ".".to_owned(),
        Some((id, die)) if id == position.rossi => format!("[@{id} {}]", die.face),
        Some((id, die)) if position.group.contains(&id) => format!("[{id} {}]", die.face),
        Some((id, die)) => format!("{id} {}", die.face),
    }
}

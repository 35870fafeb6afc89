//! The terminal report of a class: a row per submission, by score and then by time.

use comfy_table::{Cell, CellAlignment};

use super::{explain, table};
use crate::results::score::{self, Grade};
use crate::results::{Results, Verdict};
use crate::support::text::{count, excerpt};
use crate::support::units;

pub fn render(results: &Results) -> String {
    let grades = score::ranking(results);
    let mut table = table::new(["#", "Submission", "Score", "Accepted", "CPU", "Remark"], 6);
    for grade in &grades {
        let figures = [
            grade.score.map_or("-".to_owned(), |score| format!("{score:.1}")),
            format!("{}/{}", grade.tally.count(Verdict::Accepted), results.cases.len()),
            grade.tally.usage.map_or("-".to_owned(), |usage| units::time(usage.cpu)),
        ];
        let mut row = vec![
            Cell::new(grade.rank.map_or("-".to_owned(), |rank| rank.to_string())),
            table::text(&grade.solver.name),
        ];
        row.extend(figures.map(|figure| Cell::new(figure).set_alignment(CellAlignment::Right)));
        row.push(table::text(&excerpt(&grade.remark(), 160)));
        table.add_row(row);
    }
    table::keep_whole(&mut table, [0, 2, 3, 4]);
    format!(
        "{}\n{}{}",
        table::render(&table),
        judge_errors(results),
        explain::paragraph(&summary(&grades, results))
    )
}

/// The teacher must mend these, so each distinct one is spelt out.
fn judge_errors(results: &Results) -> String {
    const MOST_SHOWN: usize = 10;
    let errors = results.results.iter().filter(|record| record.verdict == Verdict::JudgeError);
    let messages: std::collections::BTreeSet<&str> = errors.map(|record| record.message.as_str()).collect();
    messages
        .iter()
        .take(MOST_SHOWN)
        .map(|message| explain::paragraph(&format!("judge-error, counted against nobody: {message}")))
        .collect()
}

fn summary(grades: &[Grade], results: &Results) -> String {
    let scores: Vec<f64> = grades.iter().filter_map(|grade| grade.score).collect();
    let mut line = format!("{} on {}", count(grades.len(), "submission"), count(results.cases.len(), "case"));
    if !scores.is_empty() {
        line += &format!("; mean score {:.1}", scores.iter().sum::<f64>() / scores.len() as f64);
    }
    if scores.len() < grades.len() {
        line += &format!("; {} without a score", grades.len() - scores.len());
    }
    if results.interrupted {
        line += "; interrupted: the same command goes on from here";
    }
    line
}

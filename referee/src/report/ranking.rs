//! The terminal report of a class: a row per submission, by score and then by time.

use super::explain;
use super::sheet::Sheet;
use crate::results::score::{self, Grade};
use crate::results::{Results, Verdict};
use crate::support::text::{count, excerpt};
use crate::support::units;

pub fn render(results: &Results) -> String {
    let grades = score::ranking(results);
    let lines = judge_errors(results).chain([summary(&grades, results)]);
    let words: String = lines.map(|line| explain::paragraph(&line)).collect();
    format!("{}\n{words}", sheet(&grades, results).for_terminal())
}

pub fn sheet(grades: &[Grade], results: &Results) -> Sheet {
    let mut sheet = Sheet::new(["#", "Submission", "Score", "Accepted", "CPU", "Remark"], 2..5);
    for grade in grades {
        sheet.push([
            grade.rank.map_or("-".to_owned(), |rank| rank.to_string()),
            grade.solver.name.to_string(),
            grade.score.map_or("-".to_owned(), |score| format!("{score:.2}")),
            format!("{}/{}", grade.tally.count(Verdict::Accepted), results.cases.len()),
            grade.tally.usage.map_or("-".to_owned(), |usage| units::time(usage.cpu)),
            excerpt(&grade.remark(), 160),
        ]);
    }
    sheet
}

/// The teacher must mend these, so each distinct one is spelt out.
pub fn judge_errors(results: &Results) -> impl Iterator<Item = String> {
    const MOST_SHOWN: usize = 10;
    let errors = results.results.iter().filter(|record| record.verdict == Verdict::JudgeError);
    let messages: std::collections::BTreeSet<&str> = errors.map(|record| record.message.as_str()).collect();
    messages
        .into_iter()
        .take(MOST_SHOWN)
        .map(|message| format!("judge-error, counted against nobody: {message}"))
}

pub fn summary(grades: &[Grade], results: &Results) -> String {
    let mut line = format!("{} on {}", count(grades.len(), "submission"), count(results.cases.len(), "case"));
    if let Some(mean) = score::mean(grades) {
        line += &format!("; mean score {mean:.2}");
    }
    let unscored = grades.iter().filter(|grade| grade.score.is_none()).count();
    if unscored > 0 {
        line += &format!("; {unscored} without a score");
    }
    if results.interrupted {
        line += "; interrupted: the same command goes on from here";
    }
    line
}

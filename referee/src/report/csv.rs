//! CSV for a spreadsheet or a script: a row per result or, under `grade`, a row per student.

use std::collections::HashMap;
use std::io::{self, Write};

use crate::results::bench::{Bench, Figures};
use crate::results::{Command, Millis, Record, Results, Verdict, score};
use crate::support::text::printable;

type Sheet = csv::Writer<Vec<u8>>;

const RESULT_COLUMNS: [&str; 10] = [
    "solver",
    "case",
    "verdict",
    "message",
    "rolls",
    "optimal",
    "failed_roll",
    "wall_ms",
    "cpu_ms",
    "peak_kib",
];

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::from_writer(Vec::new());
    match (&results.bench, results.command) {
        (Some(bench), _) => times(results, bench, &mut sheet)?,
        (None, Command::Grade) => grades(results, &mut sheet)?,
        (None, _) => {
            sheet.write_record(RESULT_COLUMNS)?;
            results.results.iter().try_for_each(|record| sheet.write_record(cells(record)))?;
        }
    }
    let bytes = sheet.into_inner().map_err(csv::IntoInnerError::into_error)?;
    mark_encoding(bytes.is_ascii(), out)?;
    out.write_all(&bytes)
}

/// Excel reads UTF-8 only after a byte-order mark, which trips some scripts and which ASCII does not need.
pub fn mark_encoding(is_ascii: bool, out: &mut dyn Write) -> io::Result<()> {
    if is_ascii { Ok(()) } else { out.write_all("\u{feff}".as_bytes()) }
}

fn cells(record: &Record) -> [String; 10] {
    [
        text(&record.solver),
        text(&record.case),
        record.verdict.to_string(),
        text(&record.message),
        number(record.rolls),
        number(record.optimal),
        number(record.failed_roll),
        number(record.wall_ms.map(Millis::as_f64)),
        number(record.cpu_ms.map(Millis::as_f64)),
        number(record.peak_kib),
    ]
}

fn times(results: &Results, bench: &Bench, sheet: &mut Sheet) -> csv::Result<()> {
    let mut timed = HashMap::new();
    for timing in &bench.timings {
        for (own, base) in timing.series.chunks(1).zip(bench.timings[0].series.chunks(1)) {
            timed.insert((&timing.solver, &own[0].case), (own, base));
        }
    }
    sheet.write_record(RESULT_COLUMNS.iter().chain(&[
        "runs",
        "spread",
        "ratio",
        "ratio_low",
        "ratio_high",
    ]))?;
    for record in &results.results {
        let figures = timed.get(&(&record.solver, &record.case)).map_or([None; 5], |(own, base)| {
            let (spread, ratio) =
                (Figures::of(own, bench.method.clock).spread, bench.method.ratio(own, base));
            let (low, high) = ratio.map_or((None, None), |ratio| (ratio.low, ratio.high));
            [Some(bench.rounds as f64), Some(spread), ratio.map(|ratio| ratio.estimate), low, high]
        });
        sheet.write_record(cells(record).into_iter().chain(figures.map(rounded)))?;
    }
    Ok(())
}

fn grades(results: &Results, sheet: &mut Sheet) -> csv::Result<()> {
    let suites = results.suites.iter().map(|suite| text(&format!("{} %", suite.name)));
    let first = ["submission", "score", "rank", "accepted", "cases", "cpu_ms"].map(String::from);
    sheet.write_record(first.into_iter().chain(suites).chain(["remark".to_owned()]))?;
    for grade in score::ranking(results) {
        let first = [
            text(&grade.solver.name),
            number(grade.score),
            number(grade.rank),
            grade.tally.count(Verdict::Accepted).to_string(),
            results.cases.len().to_string(),
            number(grade.tally.usage.map(|usage| Millis(usage.cpu).as_f64())),
        ];
        let credits = grade.suites.iter().map(|suite| rounded(suite.credit.map(|credit| credit * 100.0)));
        sheet.write_record(first.into_iter().chain(credits).chain([text(&grade.remark())]))?;
    }
    Ok(())
}

fn number(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

fn rounded(value: Option<f64>) -> String {
    number(value.map(|value| (value * 1e4).round() / 1e4))
}

/// Text that no spreadsheet takes for a formula, even one that splits cells at semicolons.
pub fn text(content: &str) -> String {
    let disarm = |piece: &str| {
        let is_formula = piece
            .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    printable(content).split(';').map(disarm).collect::<Vec<_>>().join(";")
}

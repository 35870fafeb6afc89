//! CSV for a spreadsheet or a script, with a row per result.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use super::View;
use super::run::chosen_file;
use crate::model::{Millis, Record};
use crate::store::bench::Figures;
use crate::support::text::printable;

const TIMED_COLUMNS: [&str; 5] = ["runs", "spread", "ratio", "ratio_low", "ratio_high"];
const MOST_DATA_COLUMNS: usize = 40;

pub fn write(View { results, presenter, .. }: &View, out: &mut dyn Write) -> io::Result<()> {
    let (own_columns, bench) = (presenter.csv_columns(), results.bench.as_ref());
    let mut header = vec!["solver", "case", "verdict", "message"];
    header.extend(own_columns.iter().map(|(name, _)| name));
    let has_scores = results.problem.gives_points();
    header.extend(has_scores.then_some("score"));
    header.extend(["wall_ms", "cpu_ms", "peak_kib"]);
    header.extend(bench.iter().flat_map(|_| TIMED_COLUMNS));
    let entries: HashMap<_, _> =
        results.solvers.iter().filter_map(|solver| Some((&solver.name, chosen_file(solver)?))).collect();
    let has_entries = !entries.is_empty();
    header.extend(has_entries.then_some("entry"));
    let relative = has_scores.then(|| results.relative_scores());
    header.extend(has_scores.then_some("relative"));
    let data_names: BTreeSet<&String> =
        results.results.iter().flat_map(|record| record.data.keys()).collect();
    let data_names = Vec::from_iter(data_names.into_iter().take(MOST_DATA_COLUMNS));
    let header = header
        .into_iter()
        .map(String::from)
        .chain(data_names.iter().map(|name| text(&format!("data_{name}"))));

    let mut timed = HashMap::new();
    for (bench, timing) in
        bench.iter().flat_map(|bench| bench.timings.iter().map(move |timing| (bench, timing)))
    {
        for (own, base) in timing.series.chunks(1).zip(bench.timings[0].series.chunks(1)) {
            let (spread, ratio) =
                (Figures::of(own, bench.method.clock).spread, bench.method.ratio(own, base));
            let (low, high) = ratio.map_or((None, None), |ratio| (ratio.low, ratio.high));
            let figures =
                [Some(bench.rounds as f64), Some(spread), ratio.map(|ratio| ratio.estimate), low, high];
            timed.insert((&timing.solver, &own[0].case), figures);
        }
    }
    let row = |record: &Record| {
        let mut row =
            vec![text(&record.solver), text(&record.case), record.verdict.to_string(), text(&record.message)];
        row.extend(own_columns.iter().map(|(_, figure)| number(figure(record))));
        row.extend(has_scores.then(|| number(record.score)));
        row.extend([record.wall_ms, record.cpu_ms].map(|time| number(time.map(Millis::as_f64))));
        row.push(number(record.peak_kib));
        let figures = bench.map(|_| timed.get(&(&record.solver, &record.case)).copied().unwrap_or_default());
        row.extend(figures.into_iter().flatten().map(rounded));
        row.extend(has_entries.then(|| text(entries.get(&record.solver).unwrap_or(&""))));
        row.extend(relative.iter().map(|relative| rounded(relative(record))));
        row.extend(
            data_names
                .iter()
                .map(|&name| record.data.get(name).map_or(String::new(), |value| number_or_text(value))),
        );
        row
    };
    write_rows(header, results.results.iter().map(row), out)
}

pub fn write_rows(
    header: impl IntoIterator<Item = impl AsRef<[u8]>>,
    rows: impl IntoIterator<Item = Vec<String>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record(header)?;
    rows.into_iter().try_for_each(|row| sheet.write_record(row))?;
    let bytes = sheet.into_inner().map_err(csv::IntoInnerError::into_error)?;
    mark_encoding(bytes.is_ascii(), out)?;
    out.write_all(&bytes)
}

/// Excel reads UTF-8 only after a byte-order mark, which trips some scripts and which ASCII does not need.
pub fn mark_encoding(is_ascii: bool, out: &mut dyn Write) -> io::Result<()> {
    if is_ascii { Ok(()) } else { out.write_all("\u{feff}".as_bytes()) }
}

pub fn number(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

pub fn rounded(value: Option<f64>) -> String {
    number(value.map(|value| (value * 1e4).round() / 1e4))
}

fn number_or_text(value: &str) -> String {
    if value.parse().is_ok_and(f64::is_finite) { value.to_owned() } else { text(value) }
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

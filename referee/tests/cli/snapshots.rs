//! Every report of the stored samples, byte for byte.

use expect_test::expect_file;

use crate::harness::{Desk, in_repository};

const SAMPLES: [&str; 9] = [
    "formats/run",
    "formats/shard",
    "formats/grade",
    "formats/bench",
    "duel/saved",
    "snapshots/one-solver",
    "snapshots/compared",
    "snapshots/class",
    "snapshots/growth",
];

/// Compares what `report SAMPLE FLAGS` prints, after `tidy`, with the sample's file of this `extension`.
fn check(samples: &[&str], flags: &str, extension: &str, tidy: fn(&str) -> String) {
    for sample in samples {
        let data = in_repository("referee/tests/data");
        let ran = Desk::new().referee(&format!("report '{data}/{sample}.json' --allow-missing {flags}"));
        let name = sample.replace('/', "-");
        expect_file![format!("{data}/snapshots/expected/{name}.{extension}")].assert_eq(&tidy(&ran.stdout));
    }
}

/// The page without its styles, its code and their digests, with a tag to a line.
fn content(page: &str) -> String {
    let mut page = page.to_owned();
    for (start, end) in
        [("<style>", "</style>"), ("<script type=\"module\">", "</script>"), ("default-src", "\">")]
    {
        let (before, rest) = page.split_once(start).unwrap();
        page = [before, start, end, rest.split_once(end).unwrap().1].concat();
    }
    let page = page.replace('<', "\n<");
    page.lines().map(str::trim).filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect()
}

#[test]
fn the_terminal_reports_are_unchanged() {
    check(&SAMPLES, "", "txt", str::to_owned);
    check(
        &["duel/saved", "snapshots/compared", "snapshots/growth"],
        "--verbose",
        "verbose.txt",
        str::to_owned,
    );
    check(&["duel/saved"], "--game 3", "game.txt", str::to_owned);
}

#[test]
fn the_csv_files_are_unchanged() {
    check(&SAMPLES, "--csv -", "csv", str::to_owned);
}

#[test]
fn the_markdown_summaries_are_unchanged() {
    check(&SAMPLES, "--markdown -", "md", str::to_owned);
}

#[test]
fn the_junit_files_are_unchanged() {
    let with_cases: Vec<&str> = SAMPLES.into_iter().filter(|sample| !sample.starts_with("duel")).collect();
    check(&with_cases, "--junit -", "xml", str::to_owned);
}

#[test]
fn the_pages_are_unchanged() {
    check(&SAMPLES, "--html -", "html", content);
}

//! The YAML file of a suite: reads it, checks every case, and writes it.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use reference_solver::codindice::{Die, Puzzle};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Case, Suite, pieces};
use crate::model::split_id;
use crate::store::dice;
use crate::support::files::{self, Destination};
use crate::support::text::{excerpt, printable};
use crate::support::units::TimeSpan;
use crate::support::yaml::{self, Amount, Count, Scalar, Switch};

const FORMAT: usize = 1;
pub const LARGEST_FILE: ByteSize = ByteSize::mib(64);
pub const MOST_CASES: usize = 250_000;
const LONGEST_NAME: usize = 100;

/// A suite of CodinDice cases, named by its file's stem.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a suite, with a list under `cases`")]
#[schemars(rename = "Suite")]
pub struct SuiteFile {
    /// The version of this format.
    #[serde(alias = "Format", alias = "FORMAT")]
    #[schemars(extend("const" = FORMAT))]
    format: Option<Scalar<Count>>,
    /// The suite's share of a grade; 1 if left out.
    #[serde(alias = "Weight", alias = "WEIGHT")]
    weight: Option<Scalar<Amount>>,
    /// Whether feedback to students withholds the suite's boards and answers.
    #[serde(alias = "Hidden", alias = "HIDDEN")]
    hidden: Option<Scalar<Switch>>,
    /// CPU time per case, such as `5s`. The `--time-limit` flag wins over it.
    #[serde(alias = "time-limit", alias = "Time_limit", alias = "Time_Limit", alias = "TIME_LIMIT")]
    time_limit: Option<Scalar<TimeSpan>>,
    #[serde(alias = "Cases", alias = "CASES")]
    cases: Vec<CaseEntry>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a case, with `name` and `dice`")]
#[schemars(rename = "Case")]
struct CaseEntry {
    /// Unique within the suite.
    #[serde(alias = "Name", alias = "NAME")]
    #[schemars(with = "String", length(min = 1, max = LONGEST_NAME), extend("type" = ["string", "number"]))]
    name: Name,
    /// In id order. Rossi starts on the first.
    #[serde(alias = "Dice", alias = "DICE", with = "dice")]
    #[schemars(with = "Vec<dice::DieEntry>", length(min = Puzzle::MIN_DICE, max = Puzzle::MAX_DICE))]
    dice: Vec<Die>,
    /// The number of rolls in a shortest solution. Without it, the reference finds it.
    #[serde(alias = "Optimal", alias = "OPTIMAL")]
    optimal: Option<Scalar<Count>>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Name(String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let name = text.trim();
        if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(format!(
                "the name {:?} must be 1 to {LONGEST_NAME} characters on one line",
                excerpt(name, 40)
            ));
        }
        Ok(Self(name.to_owned()))
    }
}

pub fn read(path: &Path) -> Result<Suite> {
    let text = files::read_text(path, LARGEST_FILE)?;
    let suite = parse(&suite_name(path), &text).with_context(|| files::name_of(path))?;
    Ok(Suite { path: Some(path.to_owned()), ..suite })
}

/// Refuses a suite that could not be read again.
pub fn write(yaml: &str, destination: &Destination) -> Result<()> {
    ensure!(
        yaml.len() as u64 <= LARGEST_FILE.as_u64(),
        "that many cases would not fit a suite of {LARGEST_FILE}: make several"
    );
    destination.write_text(yaml)
}

pub fn suite_name(path: &Path) -> String {
    if path == "-" {
        "stdin".to_owned()
    } else {
        path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// A valid name for a case, made of any text, with room left for a number after it.
pub fn name_from(text: &str) -> String {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "case".to_owned() } else { excerpt(&words.join("-"), LONGEST_NAME - 20) }
}

pub fn parse(name: &str, text: &str) -> Result<Suite> {
    let mut suite = Suite::new(name, Vec::new());
    let mut ids = HashSet::new();
    for piece in pieces::split(text) {
        let file: SuiteFile = yaml::parse(&piece)?;
        if let Some(Scalar(Count(format))) = file.format {
            files::check_format(format, FORMAT)?;
        }
        suite.weight = file.weight.map_or(suite.weight, |Scalar(Amount(weight))| weight);
        suite.hidden = file.hidden.map_or(suite.hidden, |Scalar(Switch(hidden))| hidden);
        suite.time_limit = file.time_limit.map(|Scalar(TimeSpan(limit))| limit).or(suite.time_limit);
        for CaseEntry { name: Name(case_name), dice, optimal } in file.cases {
            let puzzle = Puzzle::new(dice).with_context(|| format!("case {case_name:?}"))?;
            let case = Case::new(name, &case_name, puzzle, optimal.map(|Scalar(Count(optimal))| optimal));
            ensure!(ids.insert(case.id.clone()), "duplicate name: two cases are called {case_name:?}");
            suite.cases.push(case);
        }
        ensure!(suite.cases.len() <= MOST_CASES, "a suite holds at most {MOST_CASES} cases");
    }
    Ok(suite)
}

/// The file of a suite of `cases`, under a comment that says where they came from.
pub fn to_yaml(origin: &str, cases: &[Case]) -> String {
    let header = format!("# {}\nformat: {FORMAT}\ncases:\n", printable(origin));
    cases.iter().map(case_to_yaml).fold(header, |yaml, case| yaml + &case)
}

pub fn case_to_yaml(case: &Case) -> String {
    let name = yaml::scalar(split_id(&case.id).1);
    let optimal = case.optimal.map(|optimal| format!("    optimal: {optimal}\n")).unwrap_or_default();
    format!("  - name: {name}\n{}{optimal}", dice_to_yaml(case.puzzle.dice(), "    "))
}

/// The `dice` key and its list, each line after `indent`.
pub fn dice_to_yaml(dice: &[Die], indent: &str) -> String {
    let mut yaml = format!("{indent}dice:\n");
    for Die { cell, face } in dice {
        let _ = writeln!(yaml, "{indent}  - {{ x: {}, y: {}, face: {face} }}", cell.x(), cell.y());
    }
    yaml
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::support::seeded;

    fn boards(count: u64) -> Vec<Case> {
        let case = |seed| Case::new("s", &format!("n{seed}"), Puzzle::random(15, 1, seed).unwrap(), Some(9));
        (0..count).map(case).collect()
    }

    #[test]
    fn a_suite_read_in_pieces_keeps_its_order_its_later_keys_and_its_line_numbers() {
        let cases = boards(4500);
        let text = to_yaml("test", &cases) + "weight: 3\n";
        assert_eq!(pieces::split(&text).count(), 3);
        let suite = parse("s", &text).unwrap();
        assert_eq!(suite.weight, 3.0);
        assert!(
            suite
                .cases
                .iter()
                .map(|case| (&case.id, &case.puzzle))
                .eq(cases.iter().map(|case| (&case.id, &case.puzzle)))
        );

        let line = text.lines().position(|line| line.ends_with("n2500")).unwrap() + 1;
        let error = parse("s", &text.replace("name: n2500", "nome: n2500")).unwrap_err().to_string();
        assert!(error.contains(&format!("line {line} ")), "{error}");
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn what_is_written_reads_back_the_same(name in r"[^\s\pC]([^\pC\u{2028}\u{2029}]{0,20}[^\s\pC])?|null|true|1e3", dice in 2..=15usize, seed: u64) {
            let case = Case::new("s", &name, Puzzle::random(dice, dice / 3, seed).unwrap(), Some(dice));
            let read = parse("s", &to_yaml(&name, std::slice::from_ref(&case))).unwrap();
            prop_assert_eq!((&read.cases[0].id, &read.cases[0].puzzle, read.cases[0].optimal), (&case.id, &case.puzzle, case.optimal));
        }

        #[test]
        fn damage_to_one_case_is_refused_or_leaves_the_other_as_it_was(at in 0..500usize, junk in r#"[-\[\]{}:,&*#"'\n\t a0é]{0,6}"#) {
            let cases = boards(2);
            let mut text = to_yaml("test", &cases);
            text.replace_range(at..at + 2, &junk);
            if let Ok(suite) = parse("s", &text) {
                let [_, intact] = &suite.cases[..] else { return Err(TestCaseError::fail(text)) };
                prop_assert_eq!((&intact.id, &intact.puzzle, intact.optimal), (&cases[1].id, &cases[1].puzzle, Some(9)));
            }
        }
    }
}

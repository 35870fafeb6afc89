//! The digests that results save of a package. Shards and baselines of an earlier release must still match, so the
//! text that is hashed is spelt out here and never changes. What is new is added only where it is in use.

use std::time::Duration;

use sha2::{Digest, Sha256};

use super::read::PackageLimits;
use super::score::Award;
use super::{Case, Protocol, Task};
use crate::store::problem::{Aggregation, Group, VerdictRule};
use crate::support::text::list;

/// Of what a solver is given and must answer.
pub fn of_question(Task { input, answer, arguments, .. }: &Task) -> String {
    hash(&format!("({}, {}, {})", quoted(&input.digest), quoted(&answer.digest), all_quoted(arguments)))
}

/// The same for two cases on which any solver fares alike.
pub fn of_run(Task { input, answer, arguments, flags, .. }: &Task) -> String {
    let (input, answer) = (quoted(&input.digest), quoted(&answer.digest));
    hash(&format!("({input}, {answer}, {}, {})", all_quoted(arguments), all_quoted(flags)))
}

/// Of a case and its points.
pub fn of_case(case: &Task) -> String {
    let award = match case.award {
        Award::Nothing => "Nothing".to_owned(),
        Award::Ignored => "Ignored".to_owned(),
        Award::Fixed(points) | Award::Unless(points) => format!("Fixed({})", number(points)),
        Award::Given { most } => format!("Given {{ most: {} }}", number(most)),
        Award::UpTo(most) => format!("UpTo({})", number(most)),
    };
    hash(&format!("({}, {award})", quoted(&of_run(case))))
}

/// Of the way that answers are judged. `validators` are the digests of the programs that take part.
pub fn of_rules(
    validators: &[&str],
    protocol: Protocol,
    limits: &PackageLimits,
    passes: Option<usize>,
) -> String {
    let protocol = match protocol {
        Protocol::Icpc => "Icpc",
        Protocol::Testlib => "Testlib",
        Protocol::Interactive => "Interactive",
        Protocol::Atcoder => "Atcoder",
        Protocol::AtcoderTester => "AtcoderTester",
    };
    let passes = passes.map_or(String::new(), |most| format!(", {most} passes"));
    hash(&format!("({}, {protocol}, {}{passes})", all_quoted(validators), spell_limits(limits)))
}

pub fn of_package<'a>(cases: impl Iterator<Item = &'a Case>, groups: &[Group], rules: &str) -> String {
    let cases = list(cases.map(|case| format!("({}, {})", quoted(&case.id), quoted(&of_case(case)))));
    hash(&format!("([{cases}], [{}], {})", list(groups.iter().map(spell_group)), quoted(rules)))
}

/// What stands for the name of a file or a folder in the digest of a program.
pub fn spell_file_name(name: &str) -> String {
    optional(Some(quoted(name)))
}

fn spell_limits(limits: &PackageLimits) -> String {
    let &PackageLimits {
        time,
        memory_bytes,
        output_bytes,
        time_multiplier,
        time_resolution,
        time_margin,
        validation_time,
        validation_memory_bytes,
        validation_output_bytes,
    } = limits;
    let fields = [
        ("time", optional(time.map(duration))),
        ("memory_bytes", optional(memory_bytes)),
        ("output_bytes", optional(output_bytes)),
        ("time_multiplier", number(time_multiplier)),
        ("time_resolution", duration(time_resolution)),
        ("time_margin", number(time_margin)),
        ("validation_time", duration(validation_time)),
        ("validation_memory_bytes", validation_memory_bytes.to_string()),
        ("validation_output_bytes", validation_output_bytes.to_string()),
    ];
    record("PackageLimits", fields)
}

fn spell_group(group: &Group) -> String {
    let Group {
        name,
        cases,
        aggregation,
        verdict,
        accept_if_any_accepted,
        ignore_sample,
        stop_on_reject,
        reject_score,
        most,
        requires,
        grader_flags,
    } = group;
    let aggregation = match aggregation {
        Aggregation::Sum => "Sum",
        Aggregation::Avg => "Avg",
        Aggregation::Min => "Min",
        Aggregation::Max => "Max",
        Aggregation::PassFail => "PassFail",
    };
    let verdict = match verdict {
        VerdictRule::WorstError => "WorstError",
        VerdictRule::FirstError => "FirstError",
        VerdictRule::AlwaysAccept => "AlwaysAccept",
    };
    let fields = [
        ("name", quoted(name)),
        ("cases", cases.to_string()),
        ("aggregation", aggregation.to_owned()),
        ("verdict", verdict.to_owned()),
        ("accept_if_any_accepted", accept_if_any_accepted.to_string()),
        ("ignore_sample", ignore_sample.to_string()),
        ("stop_on_reject", stop_on_reject.to_string()),
        ("reject_score", number(*reject_score)),
        ("most", optional(most.map(number))),
        ("requires", all_quoted(requires)),
    ];
    record(
        "Group",
        fields.into_iter().chain(grader_flags.as_ref().map(|own| ("grader_flags", all_quoted(own)))),
    )
}

fn hash(text: &str) -> String {
    format!("{:.32x}", Sha256::digest(text))
}

fn record<'a>(name: &str, fields: impl IntoIterator<Item = (&'a str, String)>) -> String {
    format!("{name} {{ {} }}", list(fields.into_iter().map(|(key, value)| format!("{key}: {value}"))))
}

fn optional(value: Option<impl ToString>) -> String {
    value.map_or("None".to_owned(), |value| format!("Some({})", value.to_string()))
}

fn quoted(text: &str) -> String {
    let escaped = |letter: char| if letter == '\'' { "'".into() } else { letter.escape_debug().to_string() };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn all_quoted(texts: &[impl AsRef<str>]) -> String {
    format!("[{}]", list(texts.iter().map(|text| quoted(text.as_ref()))))
}

fn number(value: f64) -> String {
    match value {
        _ if value != 0.0 && !(1e-4..1e16).contains(&value.abs()) => format!("{value:e}"),
        _ if value.fract() == 0.0 => format!("{value:.1}"),
        _ => value.to_string(),
    }
}

/// A package's times are whole milliseconds.
fn duration(time: Duration) -> String {
    match time.as_millis() {
        short @ ..1000 => format!("{short}ms"),
        long => format!("{}s", long as f64 / 1000.0),
    }
}

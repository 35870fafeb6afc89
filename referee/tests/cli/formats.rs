//! Stored formats: files that users saved keep opening, and the published schemas describe them.

use std::fs;

use serde_json::Value;

use crate::harness::{Desk, Ran, in_repository};

const SAMPLES: [&str; 9] = [
    "run.json",
    "shard.json",
    "grade.json",
    "bench.json",
    "package.json",
    "marks.json",
    "illegal-roll.json",
    "scored.json",
    "merits.json",
];

/// Prints what is wrong with each JSON or YAML file that is named after the schema.
const VALIDATOR: &str = "
import json, sys, jsonschema, yaml
schema = json.load(open(sys.argv[1]))
jsonschema.Draft7Validator.check_schema(schema)
for path in sys.argv[2:]:
    document = (json.load if path.endswith('.json') else yaml.safe_load)(open(path))
    for error in jsonschema.Draft7Validator(schema).iter_errors(document):
        print(path, error.json_path, error.message)
";

fn sample(name: &str) -> String {
    in_repository(&format!("referee/tests/data/formats/{name}"))
}

/// Whether `new` holds all that `old` does. A later referee may add keys.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new.as_f64().zip(old.as_f64()).map_or(new == old, |(new, old)| (new - old).abs() < 1e-9),
    }
}

#[test]
fn results_of_format_1_open_whole() {
    for name in SAMPLES {
        let text = fs::read_to_string(sample(name)).unwrap();
        let again = Desk::new().referee_with_stdin("report - --allow-missing --json -", &text).json();
        assert!(keeps(&again, &serde_json::from_str(&text).unwrap()), "{name} became {again}");
    }
}

#[test]
fn a_suite_and_settings_of_format_1_open_whole() {
    let desk = Desk::new();
    for name in ["referee.yaml", "suite.yaml", "run.json"] {
        desk.write(name, fs::read(sample(name)).unwrap());
    }
    let now = desk.referee("run --json -").exits(0).json();
    for key in ["conditions", "solvers", "suites", "cases"] {
        assert!(keeps(&now[key], &desk.read_json("run.json")[key]), "{key} became {}", now[key]);
    }
}

#[test]
fn the_published_schemas_are_current() {
    for name in ["suite", "settings", "results", "duel"] {
        let path = format!("docs/schemas/{name}.schema.json");
        let generated = Desk::new().referee(&format!("schema {name}")).exits(0).stdout;
        assert!(
            generated == fs::read_to_string(in_repository(&path)).unwrap(),
            "run `referee schema {name} > {path}`"
        );
    }
}

#[test]
#[ignore = "needs Python with jsonschema and PyYAML"]
fn an_outside_validator_passes_real_files_and_refuses_wrong_ones() {
    let desk = Desk::new();
    let faults = |schema: &str, files: &[String]| {
        let schema = in_repository(&format!("docs/schemas/{schema}.schema.json"));
        Ran::from(desk.program("python3").args(["-c", VALIDATOR, &schema]).args(files).output().unwrap())
            .exits(0)
    };
    let built_in = fs::read_dir(in_repository("cases"))
        .unwrap()
        .map(|entry| entry.unwrap().path().display().to_string());
    assert_eq!(faults("suite", &built_in.chain([sample("suite.yaml")]).collect::<Vec<_>>()).stdout, "");
    assert_eq!(faults("settings", &["referee.yaml", "marking.yaml", "merits.yaml"].map(sample)).stdout, "");

    desk.referee("run reference false 'echo 0 DOWN' --cases rules --json run.json").exits(1);
    desk.referee("bench reference reference --cases statement --runs 2 --json bench.json").exits(0);
    desk.referee("duel random random --games 2 --json duel.json").exits(0);
    let outside = in_repository("referee/tests/data/duel/auction-class.json");
    let fresh = ["run.json", "bench.json"].map(String::from);
    assert_eq!(faults("results", &[&fresh[..], &SAMPLES.map(sample)].concat()).stdout, "");
    assert_eq!(faults("duel", &["duel.json".into(), outside]).stdout, "");

    desk.write("bad.yaml", "cases: [{ nome: a, dice: [{ x: 4, y: 0, face: UP }] }]");
    faults("suite", &["bad.yaml".into()])
        .prints("'nome'")
        .prints("maximum of 3")
        .prints("'UP'")
        .prints("too short");
    desk.write("bad.json", desk.read("run.json").replace(r#""crash""#, r#""boom""#));
    faults("results", &["bad.json".into()]).prints("'boom'");
}

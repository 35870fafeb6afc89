//! The digests that results save stay as the releases worked them out, so that old shards and baselines match.

use crate::harness::Desk;
use crate::package::{CURRENT, cases, grouped, package};

/// Those of the problem, of the whole run and of its first case.
fn digests(desk: &Desk, flags: &str) -> String {
    let results = desk.referee(&format!("run ./double --problem p --shard 1/1 --json - {flags}")).json();
    let all = [&results["problem"]["digest"], &results["part"]["whole"], &results["cases"][0]["digest"]];
    all.map(|digest| digest.as_str().unwrap()).join(" ")
}

#[test]
fn a_plain_folder_keeps_its_digests() {
    let desk = Desk::new();
    desk.script("double", "echo 2").script("it's a \"checker\" é.sh", "exit 0");
    cases(&desk, &[("p/Zoë's \"a\\b\"", 1), ("p/secret/e\u{301}\t", 2)]);
    assert_eq!(
        digests(&desk, "--validator-flags 'float_tolerance 1e-6'"),
        "3b2165572bf139a3b03d7e3ae417b443 3843663cdbc7a4ea 5392bcc7f37208222b8cb7c51558ac45"
    );
    let checker = r#"--validator "it's a \"checker\" é.sh" --validator-protocol"#;
    assert_eq!(
        digests(&desk, &format!("{checker} testlib")),
        "d1457b7022c07019311db6bee12ac8f9 ebe3fdd2e9036516 5392bcc7f37208222b8cb7c51558ac45"
    );
    assert_eq!(
        digests(&desk, &format!("{checker} interactive --time-limit 50ms")),
        "2190f4089885ce001d0ac9dedd54d225 3dfdf6cc18a24042 5392bcc7f37208222b8cb7c51558ac45"
    );
}

#[test]
fn a_legacy_package_keeps_its_digests() {
    let settings = [
        ("", "grader_flags: ignore_sample always_accept"),
        ("secret", "on_reject: continue\ngrader_flags: first_error accept_if_any_accepted avg"),
        ("secret/a", "accept_score: 0.00001\ngrader_flags: min"),
        ("secret/b", "accept_score: 2e16\nreject_score: -1.5\ngrader_flags: max"),
    ];
    let limits = "limits: { time_limit: 1.25, memory: 100, output: 1, time_resolution: 0.05 }";
    let desk = grouped(&format!("type: scoring\n{limits}"), "testdata.yaml", &settings);
    assert_eq!(
        digests(&desk, ""),
        "7ef96ee8392960761da9876a092f2c2b 04dcc0b47f671f0c 5392bcc7f37208222b8cb7c51558ac45"
    );

    let desk = package("type: scoring\nvalidation: custom score\ngrading: { objective: min }");
    desk.script("p/output_validators/v/run", "echo 1 > \"$3/score.txt\"; exit 42");
    assert_eq!(
        digests(&desk, ""),
        "2fbfa9777ec064e87941bba745dae114 550a09f1d6ba2c09 5392bcc7f37208222b8cb7c51558ac45"
    );
}

#[test]
fn a_current_package_keeps_its_digests() {
    let settings = [
        ("secret/a", "max_score: 10\nargs: [-v, two words]"),
        ("secret/b", "max_score: 25\nscore_aggregation: sum\nrequire_pass: [sample, secret/a]"),
        ("secret/c", "max_score: 1\noutput_validator_args: [case_sensitive]"),
    ];
    let desk = grouped(&format!("{CURRENT}type: scoring"), "test_group.yaml", &settings);
    assert_eq!(
        digests(&desk, ""),
        "b3ddde15d486499ca39ae944143c8122 68d3fb5d7dec33f2 5392bcc7f37208222b8cb7c51558ac45"
    );
}

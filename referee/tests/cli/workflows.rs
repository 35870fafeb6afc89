//! The shell steps of the ready workflows, run as their services would run them.

use std::fs;

use serde_yaml::Value;

use crate::harness::{Desk, REFEREE, Ran, in_repository};

/// Right on the first case of `statement`, and wrong on the second.
const HALF_RIGHT: &str = "echo 0 RIGHT";

fn workflow(name: &str) -> Value {
    serde_yaml::from_str(&fs::read_to_string(in_repository(&format!("docs/ci/{name}"))).unwrap()).unwrap()
}

/// A checkout whose baseline holds a known failure, with the referee at each place that a job fetches it to.
fn project() -> Desk {
    let desk = Desk::new();
    desk.write("referee.yaml", "solvers: { mine: ./solver }\ncases: [statement]\nbaseline: baseline.json\n");
    desk.script("solver", HALF_RIGHT).referee("run --save-baseline baseline.json").exits(0);
    for path in ["referee", "tools/referee", "tools/bin/referee"] {
        desk.script(path, &format!("exec '{REFEREE}' \"$@\""));
    }
    desk
}

fn shell<'a>(desk: &Desk, lines: impl Iterator<Item = &'a Value>, shard: u8) -> Ran {
    let script = lines.filter_map(Value::as_str).collect::<Vec<_>>().join("\n");
    // The test must pass on a busy machine, so only the limit differs from the workflow's.
    let script = script.replace("--max-slowdown 10%", "--max-slowdown 100000%");
    let mut bash = desk.program("bash");
    bash.args(["-ec", &script]).env("SHARD", shard.to_string()).env("SHARDS", "4").env("SOLVER", "solver");
    bash.env("GITHUB_STEP_SUMMARY", desk.path("summary.md")).output().unwrap().into()
}

fn github_job(desk: &Desk, job: &str, shard: u8) -> Ran {
    let steps = &workflow("github-actions.yml")["jobs"][job]["steps"];
    shell(desk, steps.as_sequence().unwrap().iter().map(|step| &step["run"]), shard)
}

#[test]
fn the_verdict_jobs_pass_a_known_failure_and_fail_a_new_one() {
    let desk = project();
    let gitlab = &workflow("gitlab-ci.yml")["referee"]["script"];
    for (solver, exit) in [(HALF_RIGHT, 0), ("exit 1", 1)] {
        desk.script("solver", solver);
        let worst_shard = (1..=4).map(|shard| github_job(&desk, "judge", shard).code).max();
        assert_eq!(worst_shard, Some(Some(exit)));
        github_job(&desk, "report", 0).exits(exit);
        assert!(desk.read("summary.md").contains("1 known to fail"));
        shell(&desk, gitlab.as_sequence().unwrap().iter(), 0).exits(exit);
    }
}

#[test]
fn the_speed_job_fails_only_for_a_new_failure() {
    let desk = project();
    github_job(&desk, "speed", 0).exits(0);
    assert!(desk.read("summary.md").contains("solver is new"));
    desk.script("base/solver", HALF_RIGHT);
    let fixed = format!("exec '{REFEREE}' solve");
    for (solver, exit, summary) in
        [(HALF_RIGHT, 0, "Left out 1 case"), (&fixed, 0, "Left out 1 case"), ("exit 1", 1, "not ranked")]
    {
        desk.script("solver", solver);
        github_job(&desk, "speed", 0).exits(exit);
        assert!(desk.read("summary.md").contains(summary), "{}", desk.read("summary.md"));
    }
}

//! The runner on a toy problem, with no process and no clock.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use super::*;
use crate::launch::{Ending, Invocation};
use crate::model::{Case, CaseContent, Evidence, Judgement, Millis, Record, Suite, Usage, Verdict};
use crate::program::{Program, Runnable};
use crate::store::bench::{Clock, Gate, Method};
use crate::store::{Conditions, Input, ProblemInfo, Results};

/// Plays a program's script, which has a letter for each case: right in 1 ms (`a`) or 2 ms (`s`), wrong, or a
/// time-out. Case 9 is faulty.
struct Echo;

impl Problem for Echo {
    type Content = usize;
    type Judge = ();

    fn info(&self) -> ProblemInfo {
        ProblemInfo::CodinDice
    }

    fn saved(&self, case: &Case<usize>) -> CaseContent {
        CaseContent::Digest(self.digest(case))
    }

    fn digest(&self, case: &Case<usize>) -> String {
        case.content.to_string()
    }

    fn new_judge(&self) {}

    fn attempt(
        &self,
        (): &mut (),
        case: &Case<usize>,
        solver: Contestant,
    ) -> Result<Attempt<impl Into<Evidence>>, NoAttempt> {
        let letter = solver.runnable.invocation.args[0].as_bytes()[case.content];
        let verdict = match letter {
            b't' => Verdict::TimeLimit,
            b'w' => Verdict::BadOutput,
            _ => Verdict::Accepted,
        };
        let time = Duration::from_millis(if letter == b's' { 2 } else { 1 });
        Ok(Attempt {
            judgement: Judgement::with(verdict, "", Evidence::None),
            ending: Ending::SUCCESS,
            usage: Usage { wall: time, cpu: time, peak_kib: 1 },
            stderr: String::new(),
        })
    }

    fn flaw(&self, (): &mut (), case: &Case<usize>) -> Option<String> {
        (case.content == 9).then(|| "faulty".to_owned())
    }
}

fn harness(listener: Listener) -> Harness<Echo> {
    let conditions = Conditions {
        time_limit_ms: None,
        default_time_limit_ms: Millis(Duration::from_secs(1)),
        memory_limit_bytes: 1 << 20,
        output_limit_bytes: 1,
        input: Input::Text,
        strict: false,
        sandbox: false,
    };
    Harness::new(&Echo, conditions, listener)
}

fn program(script: &str) -> Program {
    let invocation = Invocation { args: vec![script.to_owned()], ..Invocation::default() };
    Program::new(script, None, Ok(Runnable { invocation, ..Runnable::default() }))
}

fn suite(cases: usize) -> [Suite<usize>; 1] {
    let case = |content| Case::with_id(&format!("echo/{content}"), content);
    [Suite::new("echo", (0..).take(cases).map(case).collect())]
}

fn judge(script: &str, listener: Listener, jobs: usize, policy: Policy<Echo>) -> Results {
    let (harness, program, suites) = (&harness(listener), program(script), &suite(script.len()));
    Matrix { harness, programs: vec![&program], suites, jobs: NonZeroUsize::new(jobs).unwrap(), policy }.run()
}

/// The first letter of each verdict.
fn initials(results: &Results) -> String {
    results.results.iter().filter_map(|record| record.verdict.to_string().chars().next()).collect()
}

#[test]
fn skipping_does_not_depend_on_the_number_of_jobs() {
    for jobs in [1, 2, 7] {
        let after_two = Policy { skip_after: NonZeroUsize::new(2), ..Policy::default() };
        assert_eq!(initials(&judge("tatwttaa", &drop, jobs, after_two)), "tatbttss");
        for scope in [Scope::Suite, Scope::Program, Scope::Everything] {
            let cutoff =
                &|record: &Record| record.verdict.is_failure().then_some(Cutoff { scope, reason: "" });
            assert_eq!(
                initials(&judge("aawaaw", &drop, jobs, Policy { cutoff, ..Policy::default() })),
                "aabsss"
            );
        }
    }
}

#[test]
fn grading_voids_a_faulty_case_even_if_nobody_fails_it() {
    let results = judge("aaaaaaaaaa", &drop, 1, Policy { voids_faulty_cases: true, ..Policy::default() });
    assert_eq!(initials(&results), "aaaaaaaaaj");
    assert_eq!(results.cases.iter().position(|case| case.void), Some(9));
}

#[test]
fn the_listener_hears_of_each_step_and_each_failure() {
    let events = Mutex::new(Vec::new());
    judge("aw", &|event| events.lock().unwrap().push(event), 1, Policy::default());
    let (started, status) =
        (Event::Started { activity: "judging", steps: 2 }, Event::Status("1 not accepted".into()));
    assert_eq!(
        *events.lock().unwrap(),
        [started, Event::Reached(1), Event::Reached(2), status, Event::Finished]
    );
}

#[test]
fn a_benchmark_gates_the_slow_solver_and_does_not_rank_the_wrong_one() {
    let programs = ["aa", "ss", "aw"].map(program);
    let rounds = Rounds {
        harness: &harness(&drop),
        programs: programs.iter().collect(),
        suites: &suite(2),
        method: Method {
            clock: Clock::Wall,
            warmup: 1,
            runs: None,
            precision: 0.02,
            max_slowdown: Some(0.5),
        },
        budget: Duration::MAX,
    };
    let bench = rounds.run().bench.unwrap();
    let [_, slow] = &bench.standings[..] else { panic!("{:?}", bench.standings) };
    assert!((slow.ratio.unwrap().estimate - 2.0).abs() < 1e-9);
    assert_eq!((slow.gate, bench.rounds), (Some(Gate::TooSlow), 8));
}

//! The runner on a mock launcher and a toy problem, with no process and no clock.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use super::*;
use crate::launch::{Capture, Captured, Ending, Excess, Invocation, LaunchError, Limits, Spool};
use crate::model::{Case, Judgement, Millis, Opaque, Suite, Usage, Verdict};
use crate::program::{Program, Runnable};
use crate::store::bench::{Clock, Gate, Method};
use crate::store::{Command, Conditions, Input, Results};

/// Case N asks for its own number. Case 9 is faulty.
struct Echo;

impl Problem for Echo {
    type Content = u8;
    type Evidence = ();
    type Judge = ();

    fn new_judge(&self) {}

    fn input(&self, case: &Case<u8>) -> io::Result<Spool> {
        Ok(vec![case.content].into())
    }

    fn digest(&self, case: &Case<u8>) -> String {
        case.content.to_string()
    }

    fn saved(&self, case: &Case<u8>) -> Opaque {
        Opaque::new(case.content)
    }

    fn prior_evidence(&self, _: &Case<u8>) {}

    fn needs_proof(&self, _: &Case<u8>) -> bool {
        false
    }

    fn flaw(&self, (): &mut (), case: &Case<u8>) -> Option<String> {
        (case.content == 9).then(|| "faulty".to_owned())
    }

    fn judge_answer(&self, (): &mut (), case: &Case<u8>, output: Spool) -> io::Result<Judgement<()>> {
        let is_right = output.into_bytes()? == [case.content];
        Ok(Judgement::new(if is_right { Verdict::Accepted } else { Verdict::BadOutput }, ""))
    }

    fn explain_failure(&self, (): &mut (), _: &Case<u8>, failure: Judgement<()>) -> Judgement<()> {
        failure
    }

    fn trivial_case(&self) -> Option<Case<u8>> {
        None
    }
}

/// Plays a program's script, which has a letter for each case: right in 1 ms (`a`) or 2 ms (`s`), wrong, or a time-out.
struct Mock;

impl Capture for Mock {
    fn stream(
        &mut self,
        invocation: &Invocation,
        _: Limits,
        input: Spool,
        _: u64,
    ) -> Result<Captured<Spool>, LaunchError> {
        let input = input.into_bytes()?;
        let letter = invocation.args[0].as_bytes()[usize::from(input[0])];
        let time = Duration::from_millis(if letter == b's' { 2 } else { 1 });
        Ok(Captured {
            ending: if letter == b't' { Ending::Exceeded(Excess::Cpu(time)) } else { Ending::SUCCESS },
            usage: Usage { wall: time, cpu: time, peak_kib: 1 },
            stdout: if letter == b'w' { Spool::default() } else { input.into() },
            stderr_tail: String::new(),
        })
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
    Harness { new_launcher: || Box::new(Mock), ..Harness::new(&Echo, conditions, listener) }
}

fn program(script: &str) -> Program {
    let invocation = Invocation { args: vec![script.to_owned()], ..Invocation::default() };
    Program::new(script, None, Ok(Runnable { invocation, ..Runnable::default() }))
}

fn suite(cases: usize) -> [Suite<u8>; 1] {
    let case = |content| Case::with_id(&format!("echo/{content}"), content);
    [Suite::new("echo", (0..).take(cases).map(case).collect())]
}

fn judge(script: &str, listener: Listener, adjust: impl Fn(&mut Matrix<Echo>)) -> Results {
    let (harness, programs, suites) = (harness(listener), [program(script)], suite(script.len()));
    let mut matrix = Matrix {
        harness: &harness,
        command: Command::Run,
        programs: &programs,
        suites: &suites,
        jobs: NonZeroUsize::MIN,
        fail_fast: false,
        baseline: None,
        skip_after: None,
        cache: None,
    };
    adjust(&mut matrix);
    matrix.run()
}

/// The first letter of each verdict.
fn initials(results: &Results) -> String {
    results.results.iter().filter_map(|record| record.verdict.to_string().chars().next()).collect()
}

#[test]
fn skipping_does_not_depend_on_the_number_of_jobs() {
    for jobs in [1, 2, 7].into_iter().filter_map(NonZeroUsize::new) {
        let after_two = judge("tatwttaa", &drop, |matrix| {
            (matrix.jobs, matrix.skip_after) = (jobs, NonZeroUsize::new(2))
        });
        assert_eq!(initials(&after_two), "tatbttss");
        let fail_fast = judge("aawaaw", &drop, |matrix| (matrix.jobs, matrix.fail_fast) = (jobs, true));
        assert_eq!(initials(&fail_fast), "aabsss");
    }
}

#[test]
fn grading_voids_a_faulty_case_even_if_nobody_fails_it() {
    let results = judge("aaaaaaaaaa", &drop, |matrix| matrix.command = Command::Grade);
    assert_eq!(initials(&results), "aaaaaaaaaj");
    assert_eq!(results.cases.iter().position(|case| case.void), Some(9));
}

#[test]
fn the_listener_hears_of_each_step_and_each_failure() {
    let events = Mutex::new(Vec::new());
    judge("aw", &|event| events.lock().unwrap().push(event), |_| ());
    let (started, status) =
        (Event::Started { activity: "judging", steps: 2 }, Event::Status("1 not accepted".into()));
    assert_eq!(
        *events.lock().unwrap(),
        [started, Event::Reached(1), Event::Reached(2), status, Event::Finished]
    );
}

#[test]
fn a_benchmark_gates_the_slow_solver_and_does_not_rank_the_wrong_one() {
    let rounds = Rounds {
        harness: &harness(&drop),
        programs: &["aa", "ss", "aw"].map(program),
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

//! AtCoder's scorers. `vis` reads an input and an output, and `tester` starts the solver and talks with it.
//! Both print `Score = N` and exit with 0, even for an invalid answer, which gets a reason and no score or 0.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::score::GivenScore;
use super::validator::{Ruling, Validator};
use super::{Task, start_of};
use crate::launch::{Captured, Ending, Invocation, Spool, error_line};
use crate::model::{Details, Judgement, Verdict, data_in};
use crate::program::HelperRunner;
use crate::runner::{Attempt, Contestant, NoAttempt};

const SHELL: &str = "/bin/sh";
/// Moves to the tester's folder, and remembers the solver's.
const START_TESTER: &str = r#"export REFEREE_SOLVER_FOLDER="$PWD"; cd "$0" && exec "$@""#;
/// A shell reports a signal as an exit code above this.
const SIGNALLED: i32 = 128;

/// The last `Score = N` that starts a line.
pub fn score_in(printed: &str) -> Option<f64> {
    printed.lines().rev().find_map(score_on)
}

fn score_on(line: &str) -> Option<f64> {
    let number =
        line.trim().strip_prefix("Score")?.trim_start().strip_prefix('=')?.split_whitespace().next()?;
    number.parse().ok().filter(|score: &f64| score.is_finite())
}

pub fn ruling(ending: Ending, printed: &str) -> Ruling {
    if ending != Ending::SUCCESS {
        return Ruling::failed(&ending.to_string(), printed.trim().to_owned());
    }
    match score_in(printed) {
        Some(score) if score > 0.0 => Ruling { score: Some(GivenScore::Points(score)), ..Ruling::accepted() },
        score => {
            let is_reason =
                |line: &&str| !line.trim().is_empty() && score_on(line).is_none() && data_in(line).is_empty();
            let given = score.map_or("no score".to_owned(), |score| format!("a score of {score}"));
            match Vec::from_iter(printed.lines().filter(is_reason)).join("\n") {
                reason if reason.is_empty() => {
                    Ruling::rejected(&format!("the scorer gave {given}, which means an invalid answer"))
                }
                reason => Ruling::rejected(&reason),
            }
        }
    }
}

/// The solver's limits hold for both programs together. The tester starts the solver through a script that keeps
/// its stderr and its exit code apart, so that it cannot score itself and a crash is told from a wrong answer.
pub fn attempt_through(
    tester: &Validator,
    runner: &mut HelperRunner,
    case: &Task,
    solver: &mut Contestant,
) -> Result<Attempt<Details>, NoAttempt> {
    let folder = runner.new_folder()?;
    let [script, stderr, status, own] =
        ["solver.sh", "stderr", "status", "tester"].map(|name| folder.join(name));
    fs::create_dir(&own)?;
    let plain = solver.invocation(&case.arguments);
    fs::write(&script, solver_script(&plain, &stderr, &status)?)?;
    let call = tester.program.invocation(&own, &[SHELL.into(), script], &[]);
    let start = ["-c".to_owned(), START_TESTER.to_owned(), own.display().to_string()];
    let args = start.into_iter().chain(words(&call)).collect();
    let both =
        Invocation { program: SHELL.into(), args, env: [call.env, plain.env.clone()].concat(), ..plain };
    let run = solver.launcher.stream(
        &both,
        solver.limits,
        Spool::Disk(File::open(&case.input.path)?),
        solver.output_bytes,
    )?;

    let stderr =
        File::open(stderr).and_then(|file| solver.launcher.recording.adopt_stderr(file)).unwrap_or_default();
    let exit_code = fs::read_to_string(status).ok().and_then(|code| code.trim().parse().ok());
    let ending = match (run.ending, exit_code) {
        (Ending::Exceeded(_), _) => run.ending,
        (_, Some(code)) if code > SIGNALLED => Ending::Signalled(code - SIGNALLED),
        (_, code) => Ending::Exited(code.unwrap_or(0)),
    };
    let Captured { usage, stdout, stderr_tail: said, ending: own_ending } = run;
    let ending = solver.true_ending(&Captured { ending, usage, stdout: (), stderr_tail: stderr.clone() });
    let mut judgement = if ending == Ending::SUCCESS {
        case.judgement(tester.checked(ruling(own_ending, &said), own_ending, &said))
    } else {
        let cause = error_line(&stderr).map(|line| format!(": {line}")).unwrap_or_default();
        let details = Details { judge_message: said.trim().to_owned(), ..Details::default() };
        Judgement::with(ending.verdict(), format!("{ending}{cause}"), details)
    };
    if judgement.verdict != Verdict::Accepted {
        judgement.evidence.output = start_of(stdout)?;
    }
    Ok(Attempt { judgement, ending, usage, stderr })
}

fn words(invocation: &Invocation) -> impl Iterator<Item = String> {
    [invocation.program.display().to_string()].into_iter().chain(invocation.args.iter().cloned())
}

fn solver_script(solver: &Invocation, stderr: &Path, status: &Path) -> io::Result<String> {
    let quoted =
        |words: &[String]| shlex::try_join(words.iter().map(String::as_str)).map_err(io::Error::other);
    let command = quoted(&Vec::from_iter(words(solver)))?;
    let (stderr, status) =
        (quoted(&[stderr.display().to_string()])?, quoted(&[status.display().to_string()])?);
    Ok(format!(
        "cd \"$REFEREE_SOLVER_FOLDER\" && {command} 2>{stderr}\ncode=$?\necho $code >{status}\nexit $code\n"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_score_that_starts_a_line_counts() {
        assert_eq!(
            score_in("Score = 1\r\n  Score=2.5 (best)\r\nbad token: Score = 9\nScore = NaN\n"),
            Some(2.5)
        );
        assert_eq!(score_in("Scores = 1\nScore = \n"), None);
    }
}

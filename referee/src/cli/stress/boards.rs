//! `referee stress` for CodinDice.

use std::path::Path;

use anyhow::Result;

use super::Args;
use crate::cli::flags::JudgingFlags;
use crate::cli::outputs::{Holds, Outputs};
use crate::cli::settings::Settings;
use crate::cli::{given_flags, progress};
use crate::model::{Record, Verdict};
use crate::problem::codindice::stress::{Failure, Findings, Stress};
use crate::problem::codindice::suite::Regressions;
use crate::problem::codindice::view::{Boards, board};
use crate::program::shell_words;
use crate::report::explain;
use crate::report::terminal::indent;
use crate::runner::Harness;
use crate::support::exit::Exit;
use crate::support::files::Destination;
use crate::support::text::{count, printable};
use crate::support::{console, interrupt};

const MOST_DICE: u8 = 6;
const SUITE: &str = "regressions.yaml";

pub fn run(args: &Args, settings: &Settings) -> Result<(String, Exit)> {
    let save = args.save.as_deref().unwrap_or(SUITE.as_ref());
    Outputs::default()
        .and([Destination::File(save.to_owned())], Holds::Suite)
        .running(std::slice::from_ref(&args.solver), settings)
        .reading(args.judging.limits.programs.languages_file())
        .check()?;
    let regressions = Regressions::open(save)?;
    interrupt::catch()?;
    let program = args.solver(settings)?;
    let problem = args.judging.codindice(settings, args.jobs.get());
    let stress = Stress {
        program: &program,
        harness: &Harness::new(&problem, args.judging.conditions(settings), &progress::show),
        seed: args.seed,
        most_dice: args.max_dice.unwrap_or(MOST_DICE).into(),
        most_boards: args.count.get(),
        duration: args.budget.0,
        jobs: args.jobs.get(),
    };
    let Findings { passed, failure } = stress.hunt();
    let Some(failure) = failure else {
        let boards = count(passed, "board");
        return Ok((
            format!("No failure on {boards}. Another --seed or a higher --max-dice tries others.\n"),
            Exit::Success,
        ));
    };
    let verdict = failure.record.verdict;
    if matches!(verdict, Verdict::BuildError | Verdict::JudgeError) {
        return Ok(super::unjudged(&program, verdict, &failure.record.message));
    }
    if passed == 0 {
        console::note(
            "the inputs are CodinDice boards: for another problem, give --generator and --solution",
        );
    }
    let Failure { case, record, .. } = stress.shrink(failure);
    let name = format!("{}-{}-dice", record.verdict, case.puzzle.dice().len());
    let record = Record { case: regressions.add(&name, &case.puzzle, case.optimal)?.into(), ..record };
    let text = format!(
        "{} solver fails on this input:\n{}\n{}\n{}\n\nThe board is saved. To try it again:\n  {}\n",
        super::opening(passed, "board"),
        indent(&case.puzzle.to_string()),
        explain::failure(&record, &Boards),
        board::LEGEND,
        printable(&command_to_repeat(args, save, settings))
    );
    Ok((text, Exit::Failure))
}

fn command_to_repeat(args: &Args, suite: &Path, settings: &Settings) -> String {
    let (suite, flags) = (suite.to_string_lossy(), given_flags::<JudgingFlags>());
    let words = ["referee", "run", &args.solver, "--cases", &suite]
        .into_iter()
        .chain(flags.iter().map(String::as_str));
    shell_words(words.chain(settings.baseline.as_ref().map(|_| "--no-baseline")))
}

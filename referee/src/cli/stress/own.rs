//! `referee stress` for a user's own problem.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Args;
use crate::cli::flags::{JudgingFlags, LimitFlags, PackageFlags};
use crate::cli::settings::Settings;
use crate::cli::{given_flags, refuse_flags};
use crate::model::{Record, Verdict};
use crate::problem::package::Package;
use crate::problem::package::making::{Failure, Stress};
use crate::program::{BuildError, shell_words};
use crate::report::explain;
use crate::report::terminal::paragraph;
use crate::support::exit::Exit;
use crate::support::text::{count, printable};
use crate::support::units::Span;
use crate::support::{console, files};

const SIZES: Span = Span { least: 1, most: 1000 };
const FOLDER: &str = "regressions";

pub fn run(args: &Args, mut settings: Settings) -> Result<(String, Exit)> {
    let (mut for_boards, limits) = (given_flags::<JudgingFlags>(), given_flags::<LimitFlags>());
    for_boards.retain(|flag| !limits.contains(flag));
    for_boards.extend(args.max_dice.map(|_| "--max-dice".to_owned()));
    refuse_flags(&for_boards, "is for CodinDice, and not for a problem of your own")?;
    let programs = args.making.programs(&settings, true);
    ensure!(programs[0].is_some(), "a problem of your own needs --generator, a program that prints an input");
    let (problem, sizes) = (args.making.problem(&settings), args.making.sizes(&settings));
    let save = args.save.as_deref().unwrap_or(FOLDER.as_ref());
    ensure!(
        !save.join("problem.yaml").exists(),
        "--save names a package: name a folder of its cases, such as data/secret"
    );
    files::check_folder(save)?;
    let (limits, patience) = (&args.judging.limits, |limit: Duration| limit * 5);
    let workshop = args.making.workshop(
        problem.as_deref(),
        &programs,
        limits,
        &mut settings,
        patience,
        args.jobs.get(),
    )?;
    let folder = workshop.folder(save)?;
    let solver = args.solver(&settings)?;
    if let Err(error) = &solver.state {
        let verdict =
            if matches!(error, BuildError::Machine(_)) { Verdict::JudgeError } else { Verdict::BuildError };
        return Ok(super::unjudged(&solver, verdict, ""));
    }
    let stress = Stress {
        workshop: &workshop,
        solver: &solver,
        sizes: sizes.unwrap_or(SIZES),
        seed: args.seed,
        most_inputs: args.count.get(),
        duration: args.budget.0,
    };
    let outcome = stress.hunt()?;
    let passed = count(outcome.passed, "input");
    let Some(failure) = outcome.failure else {
        let mut text = format!("No failure on {passed} of sizes up to {}.", outcome.largest_passed);
        match outcome.too_slow {
            // Sizes that were asked for must be tried.
            Some(error) if sizes.is_some() => return Err(error).context(text),
            Some(error) => text += &format!(" Larger ones were not tried, since {error}."),
            None => {
                workshop
                    .seed_complaint(args.seed, outcome.largest_passed)?
                    .inspect(|complaint| console::warn(complaint));
                text += " Another --seed or --size tries others.";
            }
        }
        return Ok((paragraph(&text), Exit::Success));
    };
    let presenter = workshop.problem.package.info();
    if failure.record.verdict == Verdict::JudgeError {
        let record = Record { case: format!("The input of {}", failure.call).into(), ..failure.record };
        return Ok((explain::failure_for_staff(&record, &presenter), Exit::Undecided));
    }
    let Failure { draft, record, call, is_cut } = stress.shrink(failure);
    let file = folder.add(&format!("{}-size-{}", record.verdict, call.size), &draft)?;
    let origin = match is_cut {
        true => format!("It is cut down from the input of {call}."),
        false if stress.can_cut() => format!("It is the input of {call}."),
        false => format!(
            "It is the input of {call}. With a program in the problem's input_validators/, it would be cut down further."
        ),
    };
    let record = Record { case: file.display().to_string().into(), ..record };
    let text = format!(
        "{} solver fails:\n\n{}\n{}{}",
        super::opening(outcome.passed, "input"),
        explain::failure_for_staff(&record, &presenter),
        paragraph(&origin),
        how_to_repeat(args, &settings, problem.as_deref(), &file, &workshop.problem.package)?
    );
    Ok((text, Exit::Failure))
}

fn how_to_repeat(
    args: &Args,
    settings: &Settings,
    problem: Option<&Path>,
    file: &Path,
    package: &Package,
) -> Result<String> {
    let text = |path: &Path| path.display().to_string();
    let save = args.save.as_deref().unwrap_or(FOLDER.as_ref());
    let mut words = vec!["referee".to_owned(), "run".to_owned(), args.solver.clone(), "--problem".to_owned()];
    let mut flags = given_flags::<JudgingFlags>();
    if let Some(problem) = problem.filter(|problem| files::lies_in(file, problem)) {
        words.extend([text(problem), "--filter".to_owned(), files::file_name(&file.with_extension(""))]);
        flags.extend(given_flags::<PackageFlags>());
    } else if let Some(rules) = package.as_folder_flags()? {
        words.extend([text(save)].into_iter().chain(rules));
        let limits = [
            package.limits().time.map(|time| format!("--time-limit={}ms", time.as_millis())),
            package
                .limits()
                .memory_bytes
                .or(package.usual_memory_bytes())
                .map(|bytes| format!("--memory-limit={}KiB", bytes >> 10)),
        ];
        let is_given =
            |limit: &String| flags.iter().any(|flag| flag.split('=').next() == limit.split('=').next());
        words.extend(limits.into_iter().flatten().filter(|limit| !is_given(limit)));
    } else {
        return Ok(paragraph(
            "The case is saved. Only its package can judge it, so move it among the package's cases.",
        ));
    }
    words.extend(flags.into_iter().chain(settings.baseline.as_ref().map(|_| "--no-baseline".to_owned())));
    let again = shell_words(words);
    Ok(format!("The case is saved. To try it again:\n  {}\n", printable(&again)))
}

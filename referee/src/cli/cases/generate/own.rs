//! `referee cases generate` for a user's own problem.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::Args;
use crate::cli::settings::Settings;
use crate::problem::package::making::{Filling, Order, Workshop};
use crate::report::explain;
use crate::report::terminal::paragraph;
use crate::support::exit::Exit;
use crate::support::text::{count, list};
use crate::support::units::Span;
use crate::support::{console, files};

const SIZES: Span = Span { least: 1, most: 100 };
const MOST_CASES: usize = 10_000;
const PATIENCE: Duration = Duration::from_secs(60);
const EXPLAINED: usize = 3;

pub fn run(args: &Args, mut settings: Settings) -> Result<Exit> {
    let programs = args.making.programs(&settings, args.count.is_some() || args.seed.is_some());
    let has_generator = programs[0].is_some();
    ensure!(
        programs.iter().any(Option::is_some),
        "give --dice for CodinDice boards, or --generator and --solution for a problem of your own"
    );
    ensure!(
        has_generator || args.count.is_none() && args.seed.is_none() && !args.making.has_size(),
        "--count, --seed and --size need --generator"
    );
    let problem = args.making.problem(&settings);
    let path = match &args.output {
        Some(output) => output.path().context("cases go into a folder, and not to stdout")?.to_owned(),
        None => problem.clone().context("name the folder for the cases with --output")?,
    };
    let order = has_generator.then(|| Order {
        count: args.count(),
        sizes: args.making.sizes(&settings).unwrap_or(SIZES),
        seed: args.seed(),
    });
    ensure!((1..=MOST_CASES).contains(&args.count()), "--count must be from 1 to {MOST_CASES}");
    ensure!(has_generator || path.is_dir(), "{} is not a folder of inputs", path.display());
    if has_generator && path.join("problem.yaml").exists() {
        bail!(
            "{0} is a package, whose groups decide what a case is worth: write a plain folder with --problem {0} \
             --output DIR, and move its cases into {0}/data",
            path.display()
        );
    }
    files::check_folder(&path)?;

    // The folder may hold the problem's validators, unless it is still to be made.
    let rules = problem.unwrap_or(path.clone());
    let rules = Some(rules.as_path()).filter(|rules| **rules != path || path.is_dir());
    let patience = |limit: Duration| PATIENCE.max(limit * 5);
    let workshop =
        args.making.workshop(rules, &programs, &args.limits, &mut settings, patience, args.jobs.get())?;
    let folder = workshop.folder(&path)?;
    ensure!(
        has_generator || !folder.is_empty(),
        "{} holds no inputs: each is a file NAME.in",
        path.display()
    );
    if let Some(Order { seed, sizes, .. }) = order
        && let Some(complaint) = workshop.seed_complaint(seed, sizes.most)?
    {
        bail!(complaint);
    }
    let filling = workshop.fill(&folder, order)?;
    files::print(&disagreements(&filling, &workshop))?;
    console::note(summary(&filling, order, &path));
    Ok(if filling.disagreements.is_empty() { Exit::Success } else { Exit::Failure })
}

fn disagreements(Filling { disagreements, .. }: &Filling, workshop: &Workshop) -> String {
    let presenter = workshop.problem.package.info();
    let explained = disagreements
        .iter()
        .take(EXPLAINED)
        .map(|record| explain::failure_for_staff(record, &presenter) + "\n");
    let mut text: String = explained.collect();
    if !disagreements.is_empty() {
        text += &paragraph(&format!(
            "The solution disagrees with {}, left unchanged: {}. Delete an answer to have it written again.",
            count(disagreements.len(), "answer"),
            list(disagreements.iter().map(|record| &record.case))
        ));
    }
    text
}

fn summary(filling: &Filling, order: Option<Order>, path: &Path) -> String {
    let Filling { new_cases, known_inputs, new_answers, confirmed_answers, .. } = *filling;
    let mut parts = Vec::new();
    parts.extend(order.map(|Order { sizes, seed, .. }| {
        format!("wrote {} (--size {sizes} --seed {seed})", count(new_cases, "case"))
    }));
    parts.extend((known_inputs > 0).then(|| format!("had {known_inputs} of the inputs already")));
    parts.extend(
        (new_answers > 0 || order.is_none())
            .then(|| format!("wrote {}", count(new_answers, "missing answer"))),
    );
    parts
        .extend((confirmed_answers > 0).then(|| format!("confirmed {}", count(confirmed_answers, "answer"))));
    format!("{}: {}", path.display(), parts.join("; "))
}

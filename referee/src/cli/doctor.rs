//! `referee doctor`

use std::fs;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::flags::ProgramFlags;
use super::settings::Settings;
use crate::launch::{Ending, Launcher, Limits, sandbox};
use crate::program::Workshop;
use crate::program::languages::Language;
use crate::report::{explain, table};
use crate::support::exit::Exit;
use crate::support::text::list;
use crate::support::{console, files};

/// Show which sandbox guards and which languages work on this machine
#[derive(clap::Args)]
#[command(after_help = "\
Each language's sample program is built and run, in the sandbox unless that is off or missing.
The exit code is 3 if the sandbox is missing, and 0 otherwise.

Example:
  referee doctor")]
pub struct Args {
    #[command(flatten)]
    programs: ProgramFlags,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        let guards = sandbox::guards();
        let can_confine = guards.iter().all(|guard| guard.available);
        if can_confine {
            self.programs.sandbox_by_default();
        }
        let settings = Settings::load()?;
        let workshop = self.programs.workshop(&settings, [])?;

        let mut guard_table = table::new(["Guard", "Works", "Needs"], 3);
        for guard in guards {
            guard_table.add_row([guard.name, if guard.available { "yes" } else { "NO" }, guard.needs]);
        }
        let mut language_table = table::new(["Language", "Works", "Tools"], 3);
        let progress = console::progress("trying", workshop.languages().len());
        for language in progress.wrap_iter(workshop.languages().iter()) {
            let (works, detail) =
                match try_language(&workshop, language, self.programs.memory_bytes(&settings)) {
                    Ok(tools) if language.sample.is_empty() => ("untried", tools),
                    Ok(tools) => ("yes", tools),
                    Err(why) => ("NO", format!("{why:#}")),
                };
            language_table.add_row([&language.name, works, &detail].map(table::text));
        }
        table::keep_whole(&mut language_table, 0..2);
        let advice = match can_confine {
            true => "The sandbox works here, and also limits processes, memory and disk.",
            false => {
                "There is no sandbox here: `referee grade` needs --sandbox off, and submissions that you trust."
            }
        };
        files::print(
            &[table::render(&guard_table), table::render(&language_table), explain::paragraph(advice)]
                .join("\n"),
        )?;
        Ok(if can_confine { Exit::Success } else { Exit::Undecided })
    }
}

/// Builds and runs the language's sample, and names the tools that did it.
fn try_language(workshop: &Workshop, language: &Language, memory_bytes: u64) -> Result<String> {
    let tools = list(workshop.toolchain(language)?.tools.iter().map(|(_, path)| path.display()));
    if language.sample.is_empty() {
        return Ok(tools);
    }
    let folder = tempfile::tempdir()?;
    for (name, text) in &language.sample {
        fs::write(folder.path().join(name), text)?;
    }
    let mut launcher = Launcher::default();
    let runnable = workshop.build(&language.name, folder.path(), &mut launcher).state.map_err(|unfit| {
        anyhow::anyhow!(
            "{unfit} {}",
            unfit.build_log().and_then(|log| log.lines().next()).unwrap_or_default()
        )
    })?;
    let limits = Limits { time: Some(Duration::from_secs(10)), memory_bytes };
    let run = launcher.capture(&runnable.invocation, limits, &[], 4096)?;
    ensure!(
        run.ending == Ending::SUCCESS,
        "its sample {}: {}",
        run.ending,
        run.stderr_tail.lines().next().unwrap_or_default()
    );
    Ok(tools)
}

//! `referee doctor`

use anyhow::Result;

use super::flags::ProgramFlags;
use super::progress;
use super::settings::Settings;
use crate::launch::Launcher;
use crate::launch::sandbox::{self, Ability, Findings, Guard};
use crate::program::languages::Language;
use crate::report::document::{Column, Document, Table};
use crate::report::terminal;
use crate::runner::Progress;
use crate::support::exit::Exit;
use crate::support::files;
use crate::support::text::list;

/// Show which sandbox guards and which languages work on this machine
#[derive(clap::Args)]
#[command(after_help = "\
A confined program tries each guard. Then each language's sample program is built and run,
in the sandbox unless that is off or missing.
The exit code is 3 if the sandbox is missing, and 0 otherwise.

Example:
  referee doctor")]
pub struct Args {
    #[command(flatten)]
    programs: ProgramFlags,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        let findings = sandbox::findings();
        let can_confine = findings.is_ok();
        if can_confine {
            self.programs.sandbox_by_default();
        }
        let settings = Settings::load()?;
        let builder = self.programs.builder(&settings, [])?;

        let guard_row = |guard: &Guard| {
            let holds = findings.as_ref().is_ok_and(|findings| findings.guards.contains(guard));
            [guard.name(), if holds { "yes" } else { "NO" }, guard.needs()].map(String::from)
        };
        let mut launcher = Launcher::default();
        let progress = Progress::start(&progress::show, "trying", builder.languages().len());
        let language_row = |language: &Language| {
            let tried =
                builder.check_tools(language, &mut launcher).and_then(|()| builder.toolchain(language));
            let (works, detail) = match progress.step(tried) {
                Ok(toolchain) => (
                    if language.sample.is_empty() { "untried" } else { "yes" },
                    list(toolchain.tools.iter().map(|(_, path)| path.display())),
                ),
                Err(why) => ("NO", why.to_string()),
            };
            [language.name.clone(), works.to_owned(), detail]
        };
        let mut document = Document::default();
        document.add(Table::new(
            "Guards",
            ["Guard", "Works", "Needs"].map(Column::text),
            Guard::ALL.iter().map(guard_row),
        ));
        let columns = [Column::words("Language"), Column::words("Works"), Column::text("Tools")];
        document.add(Table::new("Languages", columns, builder.languages().iter().map(language_row)));
        drop(progress);
        for paragraph in advice(findings) {
            document.say([paragraph]);
        }
        files::print(&terminal::render(&document))?;
        Ok(if can_confine { Exit::Success } else { Exit::Undecided })
    }
}

fn advice(findings: &Result<Findings, String>) -> Vec<String> {
    let Findings { guards, abilities } = match findings {
        Ok(findings) => findings,
        Err(why) => {
            let remedy = "`referee grade` needs --sandbox off, and submissions that you trust.";
            return vec![format!("There is no sandbox here: {why}."), remedy.to_owned()];
        }
    };
    let lost_guards = Guard::ALL.into_iter().filter(|guard| !guards.contains(guard)).filter_map(Guard::loss);
    let lost_abilities =
        Ability::ALL.into_iter().filter(|ability| !abilities.contains(ability)).map(Ability::loss);
    let verdict = "The sandbox works here, and also limits processes, memory and disk.";
    [verdict].into_iter().chain(lost_guards).chain(lost_abilities).map(String::from).collect()
}

//! `referee doctor`

use anyhow::Result;

use super::flags::ProgramFlags;
use super::progress;
use super::settings::Settings;
use crate::launch::Launcher;
use crate::launch::sandbox::{self, Guard};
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
        let builder = self.programs.builder(&settings, [])?;

        let guard_row = |guard: &Guard| {
            [guard.name, if guard.available { "yes" } else { "NO" }, guard.needs].map(String::from)
        };
        let mut launcher = Launcher::default();
        let progress = Progress::start(&progress::show, "trying", builder.languages().len());
        let language_row = |language: &Language| {
            let tried = builder.trial(language, &mut launcher).and_then(|()| builder.toolchain(language));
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
            guards.iter().map(guard_row),
        ));
        let columns = [Column::words("Language"), Column::words("Works"), Column::text("Tools")];
        document.add(Table::new("Languages", columns, builder.languages().iter().map(language_row)));
        drop(progress);
        let advice = match can_confine {
            true => "The sandbox works here, and also limits processes, memory and disk.",
            false => {
                "There is no sandbox here: `referee grade` needs --sandbox off, and submissions that you trust."
            }
        };
        document.say([advice]);
        files::print(&terminal::render(&document))?;
        Ok(if can_confine { Exit::Success } else { Exit::Undecided })
    }
}

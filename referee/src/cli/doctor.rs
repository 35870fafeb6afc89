//! `referee doctor`

use anyhow::Result;

use super::flags::ProgramFlags;
use super::settings::Settings;
use crate::launch::{Launcher, sandbox};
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
        let builder = self.programs.builder(&settings, [])?;

        let mut guard_table = table::new(["Guard", "Works", "Needs"], 3);
        for guard in guards {
            guard_table.add_row([guard.name, if guard.available { "yes" } else { "NO" }, guard.needs]);
        }
        let mut language_table = table::new(["Language", "Works", "Tools"], 3);
        let mut launcher = Launcher::default();
        let progress = console::progress("trying", builder.languages().len());
        for language in progress.wrap_iter(builder.languages().iter()) {
            let tried = builder.trial(language, &mut launcher).and_then(|()| builder.toolchain(language));
            let (works, detail) = match tried {
                Ok(toolchain) => (
                    if language.sample.is_empty() { "untried" } else { "yes" },
                    list(toolchain.tools.iter().map(|(_, path)| path.display())),
                ),
                Err(why) => ("NO", why.to_string()),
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

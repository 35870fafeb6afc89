//! `referee schema`

use anyhow::Result;
use schemars::generate::SchemaSettings;

use super::settings::Settings;
use crate::duel::Duel;
use crate::problem::codindice::suite::suite_file::SuiteFile;
use crate::store::Results;
use crate::support::exit::Exit;
use crate::support::files;

/// Print the JSON Schema of a file format, with which an editor can check it
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  referee schema suite > suite.schema.json")]
pub struct Args {
    #[arg(value_enum, ignore_case = true)]
    name: Name,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Name {
    /// A YAML file of cases
    Suite,
    /// referee.yaml
    Settings,
    /// What run, grade and bench save with --json
    Results,
    /// What duel saves with --json
    Duel,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        // The draft that editors support best.
        let draft = SchemaSettings::draft07();
        let schema = match self.name {
            Name::Suite => draft.into_generator().into_root_schema_for::<SuiteFile>(),
            Name::Settings => draft.into_generator().into_root_schema_for::<Settings>(),
            Name::Results => draft.into_generator().into_root_schema_for::<Results>(),
            Name::Duel => draft.for_serialize().into_generator().into_root_schema_for::<Duel>(),
        };
        files::print(&(serde_json::to_string_pretty(&schema)? + "\n"))?;
        Ok(Exit::Success)
    }
}

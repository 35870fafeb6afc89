//! `referee schema`

use anyhow::Result;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use super::settings::Settings;
use crate::duel::Duel;
use crate::outside::OutsideGame;
use crate::problem::codindice::suite::suite_file::SuiteFile;
use crate::store::Results;
use crate::support::exit::Exit;
use crate::support::files;
use crate::tournament::Tournament;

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

/// A tournament of Dice Duel, or of an outside referee's game.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum AnyTournament {
    DiceDuel(Duel),
    Outside(Tournament<OutsideGame>),
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        // The draft that editors support best.
        let draft = SchemaSettings::draft07();
        let schema = match self.name {
            Name::Suite => draft.into_generator().into_root_schema_for::<SuiteFile>(),
            Name::Settings => draft.into_generator().into_root_schema_for::<Settings>(),
            Name::Results => draft.into_generator().into_root_schema_for::<Results>(),
            Name::Duel => draft.for_serialize().into_generator().into_root_schema_for::<AnyTournament>(),
        };
        files::print(&(serde_json::to_string_pretty(&schema)? + "\n"))?;
        Ok(Exit::Success)
    }
}

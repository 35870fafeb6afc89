//! What a run left under the name that `--json` gave: its saved file or, if it was killed, its journal.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::resume::read_unfinished;
use super::{Game, Tournament, journal_of};
use crate::store::{Journal, Saved};

pub enum Stored {
    /// By any command.
    Saved(Saved),
    Unfinished {
        file: PathBuf,
        /// The first entry of its journal.
        start: Value,
    },
}

impl Stored {
    /// `path` may also be that of the journal.
    pub fn open(path: &Path) -> Result<Self> {
        let is_journal = path.extension().is_some_and(|extension| extension == "journal");
        let file = if is_journal { path.with_extension("") } else { path.to_owned() };
        if journal_of(&file).is_file()
            && let Ok(mut journal) = Journal::<Value>::open(&journal_of(&file))
        {
            let mut entries = journal.entries()?.map(|(_, entry)| entry);
            if let Some(start) = entries.next().filter(|first| first["start"].is_object())
                && (!file.exists() || entries.any(|entry| entry["game"].is_object()))
            {
                return Ok(Self::Unfinished { file, start });
            }
        }
        Saved::open(path).map(Self::Saved)
    }

    pub fn is_tournament(&self) -> bool {
        !matches!(self, Self::Saved(saved) if !saved.is_duel())
    }

    /// Whether its setup has this key, by which one game's files are told from another's.
    pub fn setup_has(&self, key: &str) -> bool {
        #[derive(Deserialize)]
        struct Header {
            setup: BTreeMap<String, IgnoredAny>,
        }
        match self {
            Self::Saved(saved) => saved.parse().is_ok_and(|header: Header| header.setup.contains_key(key)),
            Self::Unfinished { start, .. } => start["start"]["plan"]["setup"].get(key).is_some(),
        }
    }

    /// With its name.
    pub fn tournament<G: Game>(self) -> Result<(String, Tournament<G>)> {
        match self {
            Self::Saved(saved) => Tournament::read(&saved).map(|tournament| (saved.name, tournament)),
            Self::Unfinished { file, .. } => {
                let name = file.display().to_string();
                read_unfinished(&file).context(name.clone()).map(|tournament| (name, tournament))
            }
        }
    }

    /// For a reader of any other results.
    pub fn into_saved(self) -> Result<Saved> {
        match self {
            Self::Saved(saved) => Ok(saved),
            Self::Unfinished { file, .. } => bail!("{} holds the games of a tournament", file.display()),
        }
    }
}

//! A single puzzle or answer, in the form that a solver reads or prints it.

use std::path::Path;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use reference_solver::codindice::{Die, Puzzle, Roll};
use serde::Deserialize;

use crate::support::{files, yaml};

const LARGEST_FILE: ByteSize = ByteSize::kib(64);
pub const LARGEST_ANSWER: ByteSize = ByteSize::mib(2);

pub fn read(path: &Path) -> Result<Puzzle> {
    files::read_text(path, LARGEST_FILE)?.parse().with_context(|| files::name_of(path))
}

pub fn read_yaml(path: &Path) -> Result<Puzzle> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, expecting = "a list under `dice`")]
    struct DiceAlone {
        #[serde(with = "crate::store::dice")]
        dice: Vec<Die>,
    }

    let text = files::read_text(path, LARGEST_FILE)?;
    yaml::parse(&text)
        .and_then(|DiceAlone { dice }| Ok(Puzzle::new(dice)?))
        .with_context(|| files::name_of(path))
}

pub fn read_answer(path: &Path) -> Result<String> {
    let text = files::read_text(path, LARGEST_ANSWER)?;
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\r\n") })
}

pub fn answer_text(rolls: &[Roll]) -> String {
    rolls.iter().map(|roll| format!("{roll}\n")).collect()
}

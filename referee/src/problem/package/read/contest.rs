//! `problems.yaml`, in which a contest lists the packages beside it.

use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::metadata::{Metadata, Version, seconds};
use super::source::{Constants, Source};
use crate::support::files;
use crate::support::yaml::{Amount, Scalar};

#[derive(Deserialize)]
struct Listing {
    id: Scalar<String>,
    #[serde(alias = "timelimit")]
    time_limit: Option<Scalar<Amount>>,
}

/// The time limit that the contest gives a package which has none of its own.
pub fn time_limit(package: &Source, metadata: &Metadata) -> Result<Option<Duration>> {
    if metadata.version == Version::PlainFolder || metadata.limits.time.is_some() {
        return Ok(None);
    }
    let contest = package.elsewhere(package.root.parent().unwrap_or(&package.root));
    let Some(file) = contest.find("problems.yaml") else { return Ok(None) };
    let listings: Vec<Listing> = contest.yaml(&file, &Constants::default())?;
    let own = listings.into_iter().find(|listing| listing.id.0 == files::file_name(&package.root));
    seconds("time_limit", own.and_then(|own| own.time_limit)).with_context(|| contest.name_of(&file))
}

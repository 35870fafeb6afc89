//! The ranking that a class may be shown, for `grade` and `report`.

use anyhow::{Result, bail, ensure};

use crate::class::{Grades, leaderboard};
use crate::support::files::{self, Destination};

#[derive(clap::Args)]
#[command(next_help_heading = "Marks")]
pub struct LeaderboardFlag {
    /// Write a ranking to hand out, with aliases and no case: a page for NAME.html, Markdown for NAME.md, or else text
    #[arg(long, value_name = "FILE")]
    pub leaderboard: Option<Destination>,
}

impl LeaderboardFlag {
    /// `if_part` says why this is not the whole class, unless it is.
    pub fn check(&self, has_aliases: bool, if_part: Option<&str>) -> Result<()> {
        if self.leaderboard.is_some() {
            if let Some(why) = if_part {
                bail!("--leaderboard needs the whole class, and {why}");
            }
            ensure!(
                has_aliases,
                "--leaderboard needs aliases: set marking.alias_secret in referee.yaml to a text that nobody can \
                 guess, such as `openssl rand -hex 16` prints, and grade with that"
            );
        }
        Ok(())
    }

    pub fn write(&self, grades: &Grades) -> Result<()> {
        let Some(destination) = &self.leaderboard else { return Ok(()) };
        let extension = destination.path().map(files::extension).unwrap_or_default();
        destination.write(|out| leaderboard::write(grades, &extension, out))
    }
}

//! Keeps each game of a tournament on disk as it finishes, so that the tournament can go on after any ending.
//!
//! The journal lies beside the file that the tournament will be saved in, and is removed once that is done.
//! Its first entry says what is being played, and each later one is a game.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::record::check_game;
use super::{Game, GameLog, Plan, Record, Tournament};
use crate::store::{FORMAT, Journal, Saved};
use crate::support::files::{self, Destination};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", bound = "G: Game")]
enum Entry<G: Game> {
    /// Written by each run, since a later one may play more games.
    Start {
        format: u32,
        plan: Box<Plan<G>>,
        /// Whether the saved file has earlier games of this tournament, and is not left from another.
        extends_file: bool,
    },
    Game(Box<G::Record>),
}

pub struct Checkpoint<G: Game> {
    file: PathBuf,
    journal: Journal<Entry<G>>,
    /// The journal again, locked against other runs.
    lock: File,
}

pub fn journal_of(file: &Path) -> PathBuf {
    file.with_added_extension("journal")
}

impl<G: Game> Checkpoint<G> {
    pub fn open(file: &Path) -> Result<Self> {
        let path = journal_of(file);
        let open = || io::Result::Ok((Journal::open(&path)?, File::options().append(true).open(&path)?));
        let (mut journal, lock) = open().with_context(|| format!("cannot write {}", path.display()))?;
        // A file system that has no locks is still fit for one run at a time.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another duel is still playing into {}", file.display());
        }
        ensure!(
            lock.metadata()?.len() == 0 || journal.entries()?.next().is_some(),
            "{} is in the way, and is not a duel's journal: move it",
            path.display()
        );
        Ok(Self { file: file.to_owned(), journal, lock })
    }

    /// Begins a new tournament. An unfinished one is kept, under the name that this returns.
    pub fn restart(&mut self, plan: &Plan<G>) -> Result<Option<PathBuf>> {
        #[derive(Deserialize)]
        struct Header {
            interrupted: bool,
        }
        let was_interrupted = || {
            let saved = Saved::open(&self.file).ok().filter(Saved::is_duel);
            saved.is_some_and(|saved| saved.parse().is_ok_and(|progress: Header| progress.interrupted))
        };
        let has_games = self.journal.entries()?.any(|(_, entry)| matches!(entry, Entry::Game(_)));
        let kept = (has_games || was_interrupted()).then(|| self.file.with_added_extension("unfinished"));
        if let Some(kept) = &kept {
            for (from, to) in [(self.file.clone(), kept.clone()), (journal_of(&self.file), journal_of(kept))]
            {
                if from.exists() {
                    Destination::File(to).write(|out| io::copy(&mut File::open(from)?, out).map(drop))?;
                }
            }
        }
        self.lock.set_len(0)?;
        self.start(plan, false)?;
        Ok(kept)
    }

    /// Goes on with the tournament, and gives the games that it has finished. One with no result is played again.
    pub fn resume(&mut self, plan: &Plan<G>) -> Result<GameLog<G::Record>> {
        let (mut games, extends_file) = recover(&mut self.journal, &self.file, plan)
            .with_context(|| format!("cannot resume {}", self.file.display()))?;
        for number in Vec::from_iter(games.numbers()) {
            if games.get(number)?.is_some_and(|game| game.outcome().is_err()) {
                games.remove(number);
            }
        }
        self.start(plan, extends_file)?;
        Ok(games)
    }

    pub fn keep(&mut self, game: &G::Record) -> io::Result<()> {
        self.journal.append(&Entry::Game(Box::new(game.clone()))).map(drop)
    }

    /// For when the tournament has been saved.
    pub fn discard(self) -> io::Result<()> {
        self.lock.set_len(0)
    }

    fn start(&mut self, plan: &Plan<G>, extends_file: bool) -> io::Result<()> {
        self.journal
            .append(&Entry::Start { format: FORMAT, plan: Box::new(plan.clone()), extends_file })
            .map(drop)
    }
}

impl<G: Game> Drop for Checkpoint<G> {
    fn drop(&mut self) {
        if self.lock.metadata().is_ok_and(|journal| journal.len() == 0) {
            let _ = fs::remove_file(journal_of(&self.file));
        }
    }
}

/// The games so far of a run into `file` that was killed, or is still playing. Nothing is changed.
pub(super) fn read_unfinished<G: Game>(file: &Path) -> Result<Tournament<G>> {
    let mut journal = Journal::<Entry<G>>::open(&journal_of(file))?;
    let plans = journal.entries()?.filter_map(|(_, entry)| match entry {
        Entry::Start { plan, .. } => Some(*plan),
        Entry::Game(_) => None,
    });
    let plan = plans.last().context("its journal is of another game")?;
    plan.setup.check()?;
    let (games, _) = recover(&mut journal, file, &plan)?;
    let is_short = games.count() < plan.setup.fixtures().numbers_in(&plan.shards).count();
    Ok(Tournament::new(plan, games, is_short)?)
}

/// The finished games, and whether some came from the saved file.
fn recover<G: Game>(
    journal: &mut Journal<Entry<G>>,
    file: &Path,
    plan: &Plan<G>,
) -> Result<(GameLog<G::Record>, bool)> {
    let mut games = GameLog::<G::Record>::new()?;
    let (mut extends, fixtures) = (None, plan.setup.fixtures());
    for (_, entry) in journal.entries()? {
        match entry {
            Entry::Start { format, plan: earlier, extends_file } => {
                files::check_format(format, FORMAT)?;
                plan.check_continues(&earlier)?;
                extends = Some(extends_file);
            }
            Entry::Game(game) => {
                ensure!(extends.is_some(), "its journal has lost its first line");
                check_game(&plan.setup, &fixtures, &game)
                    .with_context(|| format!("game {} of its journal", game.fixture().number))?;
                let number = game.fixture().number;
                if games.get(number)?.is_some_and(|earlier| earlier.outcome().is_err()) {
                    games.remove(number);
                }
                games.push(&*game)?;
            }
        }
    }
    let extends_file = extends.unwrap_or(true) && file.exists();
    if extends_file {
        let saved = Tournament::<G>::read(&Saved::open(file)?)?;
        plan.check_continues(&saved.plan())?;
        for game in saved.games.iter() {
            // A run that was killed just after it had saved the file leaves its games in both.
            let game = game?;
            if !games.has(game.fixture().number) {
                games.push(&game)?;
            }
        }
    }
    Ok((games, extends_file))
}

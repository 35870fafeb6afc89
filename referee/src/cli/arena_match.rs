//! `referee match`: one game, with the flags and the output that arena tools expect of a referee.
//! They take anything on stderr for an error, so it speaks there only to a terminal.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use clap::Args as _;

use super::duel::{save_in_cache, suggest_report};
use super::flags::{GameFlags, NamedProgram, ReviewFlags};
use super::outputs::{Holds, Outputs};
use super::settings::Settings;
use crate::duel::report::{arena, replay};
use crate::duel::{DiceDuel, Duel, Finished, GameRecord, GameRunner, Review, Setup};
use crate::report::{Detail, Format};
use crate::store::json;
use crate::support::console;
use crate::support::exit::Exit;
use crate::support::files::{self, Destination};
use crate::support::interrupt;
use crate::support::text::count;
use crate::tournament::report::NO_FORGIVING;
use crate::tournament::{GameLog, Plan};

const ONE_DASH_FLAGS: [&str; 4] = ["-p1", "-p2", "-seed", "-league"];

/// Play one Dice Duel game as the referee of cg-brutaltester, psyleague or cgarena
#[derive(clap::Args)]
#[command(after_help = "\
-p1, -p2, -seed and -league may have one dash, as arena tools write them.

Examples:
  referee match -p1 ./my_bot -p2 greedy -d seed=7
  referee match -p1 ./old -p2 ./new -league 2 --json -
  referee match -p1 ./my_bot -p2 greedy --position turn.txt --review --html game.html")]
pub struct Args {
    /// The bot that moves first
    #[arg(long, value_name = "BOT")]
    p1: String,
    /// The bot that moves second
    #[arg(long, value_name = "BOT")]
    p2: String,
    /// The opening [default: a random one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// The same as --seed N
    #[arg(
        short = 'd',
        value_name = "seed=N",
        value_parser = parse_seed_property,
        conflicts_with = "seed",
        num_args = 0..=1
    )]
    seed_properties: Option<Vec<i64>>,
    /// Write a log with the scores, each bot's moves and its stderr
    #[arg(short = 'l', value_name = "FILE")]
    log: Option<Destination>,
    /// Write the result as psyleague and cgarena read it; with -, instead of the scores
    #[arg(long, value_name = "FILE")]
    json: Option<Destination>,
    /// Save the game, for `referee report`
    #[arg(long, value_name = "FILE")]
    save: Option<Destination>,
    /// Write a page, which works offline, with the game's replay
    #[arg(long, value_name = "FILE")]
    html: Option<Destination>,
    /// Save the game and its page in the cache, and say where; cg-brutaltester's replay command has this
    #[arg(short = 's')]
    show: bool,
    #[command(flatten)]
    review: ReviewFlags,
    #[command(flatten)]
    game: GameFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let settings = Settings::load()?;
        let bots = [&self.p1, &self.p2].map(|word| NamedProgram::new(word, settings.duel().bots()));
        let reports = || self.log.iter().chain(&self.json).chain(&self.html);
        let outputs = Outputs::default().and(reports().cloned(), Holds::Report);
        self.game.check(outputs.and(self.save.clone(), Holds::Results), &bots, &settings)?;
        ensure!(
            self.review.depth().is_none() || self.keeps_game(),
            "--review needs --save or --html, since the review is kept with the game"
        );
        let setup = Setup::single_game(self.game.dice_duel(&settings)?, self.seed()?);
        interrupt::catch()?;
        let entrants = self.game.entrants(&bots, &settings, &self.game.programs.builder(&settings, [])?)?;
        let setup = setup.played_by(&entrants);
        let Finished { record, stderr } =
            GameRunner::new(&setup, &entrants, self.game.stderr_budget()).play(setup.fixtures().get(1))?;

        let summary = replay::ending(&setup, &record);
        if let Some(log) = &self.log {
            log.write(|out| json::write(&arena::log(&record, &stderr, &summary), out))?;
        }
        if let Some(json) = &self.json {
            json.write_text(&format!("{}\n", arena::result(&setup, &record, &stderr)))?;
        }
        if reports().chain(&self.save).all(|destination| *destination != Destination::Stdout) {
            files::print(&arena::scores(&record))?;
        }
        if self.show || self.html.is_some() || io::stderr().is_terminal() {
            console::note(summary);
            forgiven(&setup, &record).inspect(|forgiven| console::note(forgiven));
        }
        if self.keeps_game() {
            self.keep(Plan::new(setup, &entrants, None), record)?;
        }
        Ok(Exit::Success)
    }

    fn seed(&self) -> Result<i64> {
        let property = self.seed_properties.iter().flatten().next_back().copied();
        // cg-brutaltester breaks its replay command in two there.
        ensure!(
            self.seed_properties.is_none() || property.is_some(),
            "-d needs seed=N after it, on the same line"
        );
        // Only a seed's low 48 bits count, and every JSON reader keeps that many.
        Ok(self.seed.or(property).unwrap_or_else(|| fastrand::i64(0..1 << 48)))
    }

    fn keeps_game(&self) -> bool {
        self.save.is_some() || self.html.is_some() || self.show
    }

    fn keep(&self, plan: Plan<DiceDuel>, mut game: GameRecord) -> Result<()> {
        game.review = self.review.depth().map(|depth| Review::of(&plan.setup, &game, depth));
        let mut games = GameLog::new()?;
        games.push(&game)?;
        let duel = Duel::new(plan, games, false)?;
        for (format, destination) in [(Format::Json, &self.save), (Format::Html, &self.html)] {
            destination.iter().try_for_each(|destination| {
                destination.write(|out| format.write(&duel, Detail::Fitting, out))
            })?;
        }
        if self.show {
            suggest_report(&save_in_cache(&duel, Format::Json, "match.json")?)?;
            let page = save_in_cache(&duel, Format::Html, "match.html")?;
            console::note(format_args!("or open {} in a browser", page.display()));
        }
        Ok(())
    }
}

fn forgiven(setup: &Setup, game: &GameRecord) -> Option<String> {
    let moves = (1..=game.moves.len()).filter_map(|turn| game.forgiven_time(setup, turn)).count();
    match moves {
        _ if setup.game.rules.limits.cannot_forgive() => Some(NO_FORGIVING.to_owned()),
        0 => None,
        _ => Some(format!("Forgiven: {} over the limit on the wall clock.", count(moves, "move"))),
    }
}

/// Rewrites what arena tools write, and clap cannot declare: long flags with one dash and, in the replay
/// command that cg-brutaltester prints, bots' command lines without quotes.
pub fn respell(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let arguments: Vec<OsString> = arguments.collect();
    if arguments.get(1).is_none_or(|command| command != "match") {
        return arguments;
    }
    let is_replay = arguments.iter().any(|word| word == "-s");
    let mut words = arguments.into_iter().peekable();
    let mut respelled = Vec::new();
    while let Some(word) = words.next() {
        let has_one_dash = ONE_DASH_FLAGS.iter().any(|flag| word == *flag);
        respelled.push(if has_one_dash { format!("-{}", word.display()).into() } else { word.clone() });
        if is_replay
            && (word == "-p1" || word == "-p2")
            && let Some(mut bot) = words.next()
        {
            while let Some(more) = words.next_if(|next| !is_flag(&next.to_string_lossy())) {
                bot.extend([" ".into(), more]);
            }
            respelled.push(bot);
        }
    }
    respelled
}

fn is_flag(word: &str) -> bool {
    let name = word.split('=').next().unwrap_or_default();
    let is_named = |flag: &clap::Arg| {
        flag.get_long().is_some_and(|long| name == format!("--{long}"))
            || flag.get_short().is_some_and(|short| name == format!("-{short}"))
    };
    ONE_DASH_FLAGS.contains(&name)
        || Args::augment_args(clap::Command::default()).get_arguments().any(is_named)
}

fn parse_seed_property(text: &str) -> Result<i64, &'static str> {
    let seed = text.trim().strip_prefix("seed=").and_then(|seed| seed.parse().ok());
    seed.ok_or("expected seed=N, where N is a whole number of at most 64 bits")
}

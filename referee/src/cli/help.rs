//! `-h` shows the flags that most people need, and `--help` all of them.

use clap::Command;

/// Each command that has too many flags for one screen, and those that `-h` shows.
const EVERYDAY_FLAGS: [(&str, &str); 9] = [
    (
        "run",
        "problem validator objective cases filter time-limit memory-limit jobs baseline save-baseline history json html verbose",
    ),
    (
        "grade",
        "problem cases time-limit memory-limit solution feedback gradebook gradebook-out baseline json csv html",
    ),
    ("bench", "max-slowdown runs budget clock problem cases filter history json html"),
    (
        "duel",
        "games seed gauntlet resume class referee referee-protocol players first-time-limit time-limit jobs sprt json html",
    ),
    ("stress", "generator solution size problem max-dice count budget seed save time-limit"),
    ("verify", "right wrong validator time-limit jobs html verbose"),
    ("match", "p1 p2 seed league first-time-limit time-limit save html"),
    ("cases generate", "output count seed generator solution size problem dice iron rolls"),
    ("cases export", "to problem cases filter time-limit memory-limit"),
];

pub fn with_short_help(referee: Command) -> Command {
    EVERYDAY_FLAGS.iter().fold(referee, |referee, (path, everyday)| shorten(referee, path, everyday))
}

fn shorten(command: Command, path: &str, everyday: &str) -> Command {
    if !path.is_empty() {
        let (name, rest) = path.split_once(' ').unwrap_or((path, ""));
        let inner =
            |inner: Command| if inner.get_name() == name { shorten(inner, rest, everyday) } else { inner };
        return command.mut_subcommands(inner);
    }
    let examples = command.get_after_help().cloned().unwrap_or_default();
    let is_rare = |name: &str| !everyday.split(' ').any(|flag| flag == name);
    command
        .mut_args(|flag| match flag.get_long().is_some_and(is_rare) {
            true => flag.hide_short_help(true),
            false => flag,
        })
        .after_help(format!("These are the usual flags, and --help shows them all.\n\n{examples}"))
        .after_long_help(examples)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn every_everyday_flag_exists() {
        let referee = Cli::command();
        for (path, flags) in EVERYDAY_FLAGS {
            let command = path.split(' ').fold(&referee, |outer, name| outer.find_subcommand(name).unwrap());
            for flag in flags.split(' ') {
                assert!(command.get_arguments().any(|own| own.get_long() == Some(flag)), "{path} --{flag}");
            }
        }
    }
}

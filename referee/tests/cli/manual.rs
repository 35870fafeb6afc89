//! The help and the README say what the referee does.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::harness::{Desk, REFEREE, Ran, in_repository};

fn subcommands(help: &str) -> Vec<&str> {
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect()
}

#[test]
fn every_command_has_an_example_a_man_page_and_completions() {
    let desk = Desk::new();
    desk.referee("man pages").exits(0);
    let completions = desk.referee("completions bash").exits(0).stdout;
    let mut pending = vec!["referee".to_owned()];
    let mut seen = 0;
    while let Some(command) = pending.pop() {
        let help = desk.referee(&format!("{} --help", &command["referee".len()..])).exits(0).stdout;
        assert!(
            help.split_once("Example").is_some_and(|(_, examples)| examples.contains(&command)),
            "{help}"
        );
        assert!(desk.path(&format!("pages/{}.1", command.replace(' ', "-"))).exists(), "{command}");
        assert!(completions.contains(command.rsplit(' ').next().unwrap()), "{command}");
        pending.extend(subcommands(&help).iter().map(|name| format!("{command} {name}")));
        seen += 1;
    }
    assert!(seen > 20, "only {seen} commands were found");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    let docs = fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in docs
        .filter(|path| path.extension().is_some_and(|kind| kind == "md"))
        .chain([in_repository("README.md").into()])
    {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(
                target.starts_with("http") || page.with_file_name(target).exists() || target.is_empty(),
                "{page:?}: {target}"
            );
        }
    }
}

/// Of cargo's own commands, only `cargo run` is tried here. CI runs the tests and the install itself.
#[test]
#[ignore = "needs gcc, g++, python3, a JDK and node"]
fn the_commands_in_the_readme_work() {
    let desk = Desk::new();
    symlink(in_repository("examples"), desk.path("examples")).unwrap();
    let path =
        format!("{}:{}", Path::new(REFEREE).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let readme =
        fs::read_to_string(in_repository("README.md")).unwrap().replace("cargo run --release --", "referee");
    let lines =
        readme.split("```sh\n").skip(1).flat_map(|block| block.lines().take_while(|line| *line != "```"));
    let commands: Vec<&str> = lines
        .filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("cargo"))
        .collect();
    assert!(commands.len() >= 8);
    for command in commands {
        let ran = Ran::from(desk.program("sh").args(["-c", command]).env("PATH", &path).output().unwrap());
        ran.exits(i32::from(command.ends_with("# exits 1")));
    }
}

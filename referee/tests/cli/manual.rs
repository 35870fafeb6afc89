//! The help and the manual say what the referee does.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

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
fn the_short_help_has_the_usual_flags_and_the_long_one_has_all() {
    let desk = Desk::new();
    let short = desk.referee("grade -h").exits(0).prints("--gradebook-out").prints("--help shows them all");
    assert!(short.stdout.lines().count() < 50 && !short.stdout.contains("--shard"), "{}", short.stdout);
    desk.referee("grade --help").exits(0).prints("--gradebook-out").prints("--shard").prints("Examples:");
}

#[test]
fn the_released_names_of_flags_still_work() {
    let desk = Desk::new();
    desk.referee("stress reference --boards 2 --duration 1min").exits(0);
    desk.referee("cases generate --dice 2 --count 1 --patience 1min").exits(0);
}

/// The first name of each path that starts at `crate::`, or in a list that does.
fn folders_used(code: &str) -> impl Iterator<Item = &str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim_start().split(|letter: char| !letter.is_alphabetic()).next())
}

#[test]
fn a_folder_uses_only_those_below_it_in_the_architecture_s_table() {
    let page = fs::read_to_string(in_repository("docs/architecture.md")).unwrap();
    let rows =
        page.lines().skip_while(|line| !line.starts_with("| Folder")).take_while(|line| !line.is_empty());
    let order: Vec<&str> = rows.filter_map(|row| row.split('`').nth(1)).collect();
    let entries = fs::read_dir(in_repository("referee/src")).unwrap().map(Result::unwrap);
    for folder in entries.filter(|entry| entry.path().is_dir()) {
        let place = order.iter().position(|name| folder.file_name() == *name);
        let above = &order[..place.unwrap_or_else(|| panic!("{folder:?} is not in the table"))];
        for file in walkdir::WalkDir::new(folder.path()).into_iter().map(Result::unwrap) {
            if file.path().extension().is_some_and(|kind| kind == "rs") {
                let code = fs::read_to_string(file.path()).unwrap();
                assert_eq!(folders_used(&code).find(|used| above.contains(used)), None, "{file:?}");
            }
        }
    }
}

fn pages_in_docs() -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|kind| kind == "md"))
}

/// The anchor that GitHub gives each heading below the page's title.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    let headings = text.lines().filter_map(|line| line.strip_prefix("##"));
    headings
        .map(|heading| heading.trim_start_matches('#').trim().replace(' ', "-"))
        .map(|heading| heading.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', ""))
        .collect()
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_to_its_heading() {
    for page in pages_in_docs().chain([PathBuf::from(in_repository("README.md"))]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{page:?}: {link}");
            assert!(anchor.is_empty() || anchors(&target).contains(&anchor.to_owned()), "{page:?}: {link}");
        }
    }
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = fs::read_to_string(in_repository("README.md")).unwrap();
    for page in pages_in_docs() {
        let link = format!("](docs/{})", page.file_name().unwrap().to_str().unwrap());
        assert!(readme.contains(&link), "{page:?}");
    }
}

/// Runs each line of the page's `sh` blocks, in order and in one folder.
/// Of cargo's own commands, only `cargo run` is tried here. CI runs the tests and the install itself.
fn follow(page: &str) {
    let desk = Desk::new();
    symlink(in_repository("examples"), desk.path("examples")).unwrap();
    let path =
        format!("{}:{}", Path::new(REFEREE).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let text = fs::read_to_string(in_repository(page)).unwrap().replace("cargo run --release --", "referee");
    let lines =
        text.split("```sh\n").skip(1).flat_map(|block| block.lines().take_while(|line| *line != "```"));
    let commands: Vec<&str> = lines
        .filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("cargo"))
        .collect();
    assert!(commands.len() >= 3, "{page}");
    for command in commands {
        println!("{page}: {command}");
        let ran = Ran::from(desk.program("sh").args(["-c", command]).env("PATH", &path).output().unwrap());
        ran.exits(i32::from(command.ends_with("# exits 1")));
    }
}

#[test]
#[ignore = "needs gcc, g++, python3, a JDK and node"]
fn the_commands_in_the_readme_work() {
    follow("README.md");
}

/// The other job pages need the reader's own files, such as a download or two versions of a solver.
#[test]
#[ignore = "needs gcc and python3"]
fn the_job_pages_that_use_only_the_examples_can_be_followed() {
    for name in [
        "running",
        "your-own-problem",
        "verifying",
        "making-cases",
        "making-an-exercise",
        "contests",
        "quality-and-speed",
        "duel-debugging",
        "shards",
        "other-games",
        "class-tournaments",
    ] {
        follow(&format!("docs/{name}.md"));
    }
}

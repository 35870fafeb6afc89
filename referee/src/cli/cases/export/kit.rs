//! `referee cases export --problem`: a folder for students, in which `referee run FILE` judges as `grade` will.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use serde_json::{Map, Value, json};

use super::Args;
use crate::class::merit;
use crate::cli::flags::ProgramFlags;
use crate::cli::outputs::Outputs;
use crate::cli::settings::{self, Settings};
use crate::cli::{given_flags, refuse_flags};
use crate::problem::package::PackageProblem;
use crate::problem::package::kit::{Content, Kit};
use crate::program::ProgramBuilder;
use crate::report::terminal::paragraph;
use crate::runner::Problem;
use crate::store::{Conditions, Marking};
use crate::support::exit::Exit;
use crate::support::output_folder::{Origin, OutputFolder};
use crate::support::text::{count, excerpt, list};
use crate::support::{console, files, units, yaml};

const RECORD: &str = ".referee-kit";
const PROBLEM: &str = "cases";

pub fn run(args: &Args, problem: &Path, mut settings: Settings) -> Result<Exit> {
    let mut keyless = given_flags::<ProgramFlags>();
    keyless.retain(|flag| !flag.starts_with("--memory-limit") && !flag.starts_with("--time-factor"));
    refuse_flags(&keyless, "cannot go into a kit, which has only what referee.yaml can say")?;
    check_folder(&args.to, problem)?;
    let marking = settings.marking.rules(None).context("referee.yaml")?;
    let (problem, builder) = args.package.open(problem, &args.limits, &mut settings, Outputs::default())?;
    args.limits.infer_time_limit(&problem, &builder, &mut settings, args.jobs.get())?;
    let (package, conditions) = (&problem.package, args.limits.conditions(&settings));
    let kit = package.kit()?;
    let own = [
        ("README.md".to_owned(), Content::Text(readme(&kit, &problem, &conditions, &builder, &marking))),
        ("referee.yaml".to_owned(), Content::Text(settings_of(&kit, &conditions, &builder)?)),
    ];
    let files = kit.files.into_iter().map(|(name, content)| (format!("{PROBLEM}/{name}"), content));
    write(&args.to, &Vec::from_iter(files.chain(own)))?;

    console::note(format_args!(
        "wrote a kit of {} into {}",
        count(kit.cases, "open case"),
        args.to.display()
    ));
    if package.has_validator() {
        console::warn(
            "the kit includes the checker, which students can read: see that it gives no answer away",
        );
    }
    if !package.hints.overlays.is_empty() {
        console::warn(
            "the kit includes the files that the problem adds to every solver, which students can read",
        );
    }
    Ok(Exit::Success)
}

/// Whatever is in the folder is handed out with the kit.
fn check_folder(folder: &Path, problem: &Path) -> Result<()> {
    let is_empty = !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(
        is_empty || folder.join(RECORD).is_file(),
        "{} holds other files: give the kit a folder of its own",
        folder.display()
    );
    ensure!(
        !files::lies_in(folder, problem),
        "{} must be outside {}, or it could be taken for cases",
        folder.display(),
        problem.display()
    );
    files::check_folder(folder)
}

/// An earlier kit's other files go, since a case among them may be hidden by now.
fn write(root: &Path, files: &[(String, Content)]) -> Result<()> {
    files::prepare_folder(root)?;
    let folder = OutputFolder::open(root, RECORD);
    let names: HashSet<&str> = files.iter().map(|(name, _)| &**name).collect();
    let mut kept = Vec::new();
    let mut update = || {
        for earlier in folder.files_under("").into_iter().filter(|name| !names.contains(&**name)) {
            kept.extend((!folder.delete(&earlier)?).then_some(earlier));
        }
        for (name, content) in files {
            let bytes = match content {
                Content::CopyOf(path) => fs::read(path).with_context(|| format!("cannot copy {name}"))?,
                Content::Text(text) => text.clone().into_bytes(),
            };
            match folder.can_take(name, &bytes) {
                true => drop(folder.write(name, &bytes, &Origin::Unknown)?),
                false => kept.push(name.clone()),
            }
        }
        anyhow::Ok(())
    };
    let updated = update();
    folder.save_record().and(updated)?;
    if !kept.is_empty() {
        let (root, kept) = (root.display(), excerpt(&list(kept), 300));
        console::warn(format_args!(
            "you changed these files in {root}, so they stay, and may be out of date or hidden by now: {kept}"
        ));
    }
    Ok(())
}

fn settings_of(kit: &Kit, conditions: &Conditions, builder: &ProgramBuilder) -> Result<String> {
    let mut keys = kit.settings.clone();
    keys.insert("problem".into(), PROBLEM.into());
    keys.insert("time_limit".into(), format!("{}ms", conditions.time_limit_for(None).as_millis()).into());
    for (key, bytes) in
        [("memory_limit", conditions.memory_limit_bytes), ("output_limit", conditions.output_limit_bytes)]
    {
        keys.insert(
            key.into(),
            if bytes % (1 << 20) == 0 { format!("{}MiB", bytes >> 20) } else { format!("{bytes}B") }.into(),
        );
    }
    let mut languages = own_languages()?;
    for language in builder.languages().iter().filter(|language| language.time_factor != 1.0) {
        let entry = languages.entry(&language.name).or_insert(json!({}));
        if let Some(entry) = entry.as_object_mut() {
            entry.retain(|key, _| !key.replace('-', "_").eq_ignore_ascii_case("time_factor"));
            entry.insert("time_factor".into(), language.time_factor.into());
        }
    }
    keys.extend((!languages.is_empty()).then(|| ("languages".into(), languages.into())));
    Ok(serde_yaml::to_string(&keys)?)
}

/// The `languages` of the teacher's settings, as they are written.
fn own_languages() -> Result<Map<String, Value>> {
    let Some(path) = settings::FILE_NAMES.map(Path::new).into_iter().find(|path| path.exists()) else {
        return Ok(Map::new());
    };
    let keys: Option<Map<String, Value>> = yaml::parse(&files::read_text(path, settings::LARGEST_FILE)?)?;
    let languages = keys.into_iter().flatten().find(|(key, _)| key.eq_ignore_ascii_case("languages"));
    Ok(languages.and_then(|(_, value)| value.as_object().cloned()).unwrap_or_default())
}

fn readme(
    kit: &Kit,
    problem: &PackageProblem,
    conditions: &Conditions,
    builder: &ProgramBuilder,
    marking: &Marking,
) -> String {
    let (cases, time) = (count(kit.cases, "open case"), units::time(conditions.time_limit_for(None)));
    let memory = ByteSize(conditions.memory_limit_bytes);
    let mut text = format!(
        "# Test your program\n\n\
         With Dice Referee installed, run this in the folder of this file:\n\n\
         ```sh\nreferee run YOUR_FILE\n```\n\n\
         It builds your source file or folder, runs it on the {cases} in `{PROBLEM}`, and explains what fails.\n\
         On each case your program has {time} of CPU time and {memory} of memory. `referee.yaml` has the limits.\n\n\
         Your work is marked in the same way, but in a sandbox, and may be run on more cases. On Linux, add\n\
         `--sandbox on` to try it there.\n"
    );
    let rules = merit::rules(marking, &problem.info()).into_iter().chain(time_factors(builder, marking));
    text.extend(rules.map(|rule| format!("\n{}", paragraph(&rule))));
    if problem.package.has_validator() {
        text += &format!(
            "\nThis kit includes the checker that judges your answers, in `{PROBLEM}/output_validators`.\n"
        );
    }
    if kit.is_package {
        text += "\nThe referee warns that there is no case in `data/secret`. That is as it should be.\n";
    }
    text
}

/// `None` if every language has the same time.
fn time_factors(builder: &ProgramBuilder, marking: &Marking) -> Option<String> {
    let languages = builder.languages().iter().filter(|language| language.time_factor != 1.0);
    let factors = list(languages.map(|language| format!("{} for {}", language.time_factor, language.name)));
    let for_speed = match marking.speed {
        Some(_) => " For speed, your time and the solution's are each divided by their language's factor.",
        None => "",
    };
    (!factors.is_empty())
        .then(|| format!("The time limit is multiplied by a factor of {factors}.{for_speed}"))
}

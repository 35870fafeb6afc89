//! Fuzz targets for the main readers of users' files. `scripts/fuzz.sh` runs them.
//! An error is a fair refusal, and a panic is a fault. A line `%%` divides an input that holds several texts.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use anyhow::Result;
use bytesize::ByteSize;
use reference_solver::codindice::Puzzle;
use reference_solver::duel::League;
use tempfile::NamedTempFile;

use crate::class::{Gradebook, Grades};
use crate::cli::settings::Settings;
use crate::duel::Duel;
use crate::duel::StartPosition;
use crate::duel::rules::{Game, Replay};
use crate::problem;
use crate::problem::codindice::judge::{self, Reading};
use crate::problem::codindice::suite::{Suite, suite_file};
use crate::problem::package::{Comparison, FolderOptions, Package};
use crate::report::{Detail, Format, Report, terminal};
use crate::store::{ResultsMerger, Saved, shard};
use crate::support::archive::{Links, UnpackLimits, Unpacker};
use crate::support::yaml;

/// A zip or a tar. Only plain files come out, and within the limits.
pub fn archive(data: &[u8]) -> Result<()> {
    let (file, folder) = (file_of(data)?, tempfile::tempdir()?);
    let limits = UnpackLimits { bytes: ByteSize::kib(64), files: 20, links: Links::Copied };
    let mut unpacker = Unpacker::new(folder.path().join("unpacked"), limits);
    unpacker.unpack(file.path(), Path::new(""))?;
    assert!(unpacker.files.len() <= limits.files);
    for path in &unpacker.files {
        assert!(unpacker.folder.join(path).symlink_metadata().is_ok_and(|made| made.is_file()), "{path:?}");
    }
    Ok(())
}

/// A puzzle and an answer. What the strict reading accepts, the lenient one does too.
pub fn codindice(data: &[u8]) -> Result<()> {
    let [puzzle, answer] = texts(data);
    let puzzle: Puzzle = puzzle.parse()?;
    let [strict, lenient] =
        [Reading::Strict, Reading::Lenient].map(|reading| judge::replay(&puzzle, answer.as_bytes(), reading));
    assert!(strict.fault.is_some() || lenient.fault.is_none() && lenient.rolls == strict.rolls);
    assert!(lenient.fault.is_none_or(|fault| !fault.to_string().is_empty()));
    Ok(())
}

/// Flags, an answer and an output. An answer always matches itself.
pub fn comparison(data: &[u8]) -> Result<()> {
    let [flags, answer, output] = texts(data);
    let comparison = Comparison::from_flags(&Vec::from_iter(flags.split_whitespace().map(String::from)))?;
    let difference = |output| comparison.first_difference(Cursor::new(&answer), Cursor::new(output));
    assert!(matches!(difference(&answer), Ok(None)));
    assert!(difference(&output).is_ok());
    Ok(())
}

/// A position and the lines that the bots print. The position reads back as it is written.
pub fn duel(data: &[u8]) -> Result<()> {
    let [position, lines] = texts(data);
    let position: StartPosition = position.parse()?;
    assert_eq!(String::from(position.clone()).parse().ok(), Some(position.clone()));
    let lines: Vec<String> = lines.lines().map(String::from).collect();
    for league in [League::One, League::Two] {
        assert!(Replay::new(Game::on(position.board(), league), &lines).turns.len() <= lines.len());
    }
    Ok(())
}

pub fn gradebook(data: &[u8]) -> Result<()> {
    Gradebook::read(file_of(data)?.path(), None).map(drop)
}

/// The YAML files of a package that has one case and one submission.
pub fn package(data: &[u8]) -> Result<()> {
    let [problem, legacy_group, group, case, submissions] = texts(data);
    let folder = tempfile::tempdir()?;
    for (name, text) in [
        ("problem.yaml", &*problem),
        ("data/secret/a/testdata.yaml", &legacy_group),
        ("data/secret/a/test_group.yaml", &group),
        ("data/secret/a/1.yaml", &case),
        ("data/secret/a/1.in", "1"),
        ("data/secret/a/1.ans", "1"),
        ("submissions/submissions.yaml", &submissions),
        ("submissions/accepted/one.py", "print(1)"),
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        if !text.is_empty() {
            fs::write(path, text)?;
        }
    }
    Package::read(folder.path(), &FolderOptions::default())?.submissions().map(drop)
}

/// What `--json` saves of cases or of Dice Duel. A file that is read can be written in every format.
pub fn results(data: &[u8]) -> Result<()> {
    let file = file_of(data)?;
    let saved = Saved::open(file.path())?;
    if saved.is_duel() {
        let (duel, _) = shard::merge::<Duel>([Ok((String::new(), Duel::read(&saved)?))].into_iter())?;
        assert_renders(&duel, &[]);
    } else {
        let (results, _) =
            shard::merge::<ResultsMerger>([Ok((String::new(), saved.results()?))].into_iter())?;
        let view = problem::view(&results);
        assert_renders(&view, &[Format::Junit]);
        assert_renders(&Grades::new(&view), &[Format::Junit]);
    }
    Ok(())
}

pub fn settings(data: &[u8]) -> Result<()> {
    yaml::parse::<Option<Settings>>(&String::from_utf8_lossy(data)).map(drop)
}

/// A CodinDice suite. Its cases read back as they are written.
pub fn suite(data: &[u8]) -> Result<()> {
    let cases = |suite: Suite| {
        Vec::from_iter(suite.cases.iter().map(|case| (case.id.clone(), case.puzzle.clone(), case.optimal)))
    };
    let suite = suite_file::parse("suite", &String::from_utf8_lossy(data))?;
    let again = suite_file::parse("suite", &suite_file::to_yaml("again", &suite.cases));
    assert!(suite.cases.is_empty() || again.is_ok_and(|again| cases(again) == cases(suite)));
    Ok(())
}

fn assert_renders(report: &dyn Report, more_formats: &[Format]) {
    assert!(report.terminal(Detail::Full).is_ok_and(|document| !terminal::render(&document).is_empty()));
    for format in [Format::Json, Format::Csv, Format::Markdown, Format::Html].iter().chain(more_formats) {
        let written = format.write(report, Detail::Full, &mut io::sink());
        assert!(written.is_ok(), "{format:?}: {written:?}");
    }
}

fn texts<const N: usize>(data: &[u8]) -> [String; N] {
    let text = String::from_utf8_lossy(data);
    let mut texts = text.splitn(N, "%%\n");
    std::array::from_fn(|_| texts.next().unwrap_or_default().to_owned())
}

fn file_of(data: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::new()?;
    file.write_all(data).map(|()| file)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use serde_json::{Value, json};

    use super::*;
    use crate::support::seeded;

    const SAMPLES: &[&str] = &[
        include_str!("../tests/data/formats/run.json"),
        include_str!("../tests/data/formats/shard.json"),
        include_str!("../tests/data/formats/grade.json"),
        include_str!("../tests/data/formats/bench.json"),
        include_str!("../tests/data/formats/package.json"),
        include_str!("../tests/data/formats/marks.json"),
        include_str!("../tests/data/duel/match.json"),
    ];

    /// The JSON pointer of every value inside `value`.
    fn pointers(value: &Value) -> Vec<String> {
        let children: Vec<(String, &Value)> = match value {
            Value::Object(entries) => entries.iter().map(|(key, child)| (key.clone(), child)).collect(),
            Value::Array(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
            _ => Vec::new(),
        };
        let below = |(key, child): (String, &Value)| {
            pointers(child).into_iter().chain([String::new()]).map(move |rest| format!("/{key}{rest}"))
        };
        children.into_iter().flat_map(below).collect()
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn a_file_with_one_odd_value_is_refused_or_renders_in_every_format(
            sample in select(SAMPLES),
            place: Index,
            odd in select(vec![json!(null), json!([]), json!(""), json!(0), json!(99), json!(u64::MAX), json!("crash")]),
        ) {
            let mut file: Value = serde_json::from_str(sample).unwrap();
            let pointer = place.get(&pointers(&file)).clone();
            *file.pointer_mut(&pointer).unwrap() = odd;
            let _refused = results(file.to_string().as_bytes());
        }
    }

    #[test]
    fn every_target_accepts_its_seeds() {
        type Target = fn(&[u8]) -> Result<()>;
        let targets: [(&str, Target); 9] = [
            ("archive", archive),
            ("codindice", codindice),
            ("comparison", comparison),
            ("duel", duel),
            ("gradebook", gradebook),
            ("package", package),
            ("results", results),
            ("settings", settings),
            ("suite", suite),
        ];
        for (name, target) in targets {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(name);
            for seed in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                target(&fs::read(&seed).unwrap()).unwrap_or_else(|error| panic!("{seed:?}: {error:#}"));
            }
        }
    }
}

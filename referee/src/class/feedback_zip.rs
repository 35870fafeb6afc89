//! Students' feedback as one zip, under the names by which Moodle and Canvas hand each file to its student.

use std::fs::File;
use std::io::{self, Cursor, Write};
use std::path::Path;

use anyhow::Result;
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{FinalMark, Gradebook, Notices};
use crate::store::Platform;
use crate::support::files::{self, Destination};
use crate::support::text::{count, excerpt, list};

/// Starts the zip's comment, which ends in a digest of what it holds.
const SEAL: &str = "referee feedback ";

/// `own_names` are for those whom no platform can place. `content` gives the file for a place in `marks`.
pub fn write(
    path: &Path,
    marks: &[FinalMark],
    own_names: &[String],
    gradebook: Option<&Gradebook>,
    content: impl Fn(usize) -> io::Result<Vec<u8>>,
) -> Result<Notices> {
    let (mut zip, mut digest, mut unplaced) =
        (ZipWriter::new(Cursor::new(Vec::new())), Sha256::new(), Vec::new());
    for (place, (mark, own_name)) in marks.iter().zip(own_names).enumerate() {
        let file = format!("feedback.{}", files::extension(own_name.as_ref()));
        let mut names: Vec<String> =
            prefixes(mark, gradebook).iter().map(|prefix| format!("{prefix}{file}")).collect();
        if names.is_empty() {
            unplaced.push(mark.name);
            // With numbers between underscores, it could be taken for somebody else's.
            names.push(format!("unplaced/{}", own_name.replace('_', "-")));
        }
        let content = content(place)?;
        for name in names {
            zip.start_file(&name, SimpleFileOptions::default())?;
            zip.write_all(&content)?;
            digest.update(name);
            digest.update(&content);
        }
    }
    zip.set_comment(seal(digest));
    let bytes = zip.finish()?.into_inner();
    Destination::File(path.to_owned()).write(|out| out.write_all(&bytes))?;

    let (mut notices, path) = (Notices::default(), path.display());
    notices.notes.push(format!(
        "{path} has the feedback of {}, ready to upload",
        count(marks.len() - unplaced.len(), "submission")
    ));
    notices.warnings.extend((!unplaced.is_empty()).then(|| {
        format!(
            "neither Moodle nor Canvas can place the feedback of these, so hand it out yourself from the folder \
             unplaced in {path}: {}",
            excerpt(&list(unplaced), 500)
        )
    }));
    if !has_worksheet(gradebook) && marks.iter().any(|mark| mark.student.platform == Some(Platform::Moodle)) {
        notices.warnings.push(format!(
            "{path} is right only if students worked alone: Moodle would give a team's file to the participant with \
             the team's number, so pass its worksheet with --gradebook"
        ));
    }
    Ok(notices)
}

/// Whether `path` is a zip that [`write`] made, and nobody has changed.
pub fn is_untouched(path: &Path) -> bool {
    let check = || -> Result<bool> {
        let (mut zip, mut digest) = (ZipArchive::new(File::open(path)?)?, Sha256::new());
        let comment = zip.comment().to_vec();
        for index in (0..zip.len()).take_while(|_| comment.starts_with(SEAL.as_bytes())) {
            let mut file = zip.by_index(index)?;
            digest.update(file.name());
            io::copy(&mut file, &mut digest)?;
        }
        Ok(comment == seal(digest).as_bytes())
    };
    check().unwrap_or(false)
}

fn seal(digest: Sha256) -> String {
    format!("{SEAL}{:x}", digest.finalize())
}

fn has_worksheet(gradebook: Option<&Gradebook>) -> bool {
    gradebook.is_some_and(|gradebook| gradebook.platform() == Platform::Moodle)
}

/// How the name of each copy starts. Both platforms split a name at its underscores, and read the first numbers.
fn prefixes(FinalMark { name, student, .. }: &FinalMark, gradebook: Option<&Gradebook>) -> Vec<String> {
    let word = |name: &str| {
        let word = files::safe_stems([&*name.replace('_', " ")]).concat();
        if word.starts_with(char::is_alphabetic) { word } else { format!("student {word}") }
    };
    let for_moodle = |(name, id): (&str, &str)| format!("{}_{id}_assignsubmission_file_", word(name));
    match (student.platform, student.id.as_deref(), gradebook.filter(|_| has_worksheet(gradebook))) {
        (Some(Platform::Canvas), Some(id), _) => {
            // Canvas takes a first word `anon` to mean that a code follows.
            let word = match name.strip_prefix("anon") {
                Some(rest) if rest.strip_prefix('_') == Some(id) => "anon".to_owned(),
                Some("") => "student anon".to_owned(),
                _ => word(name),
            };
            Vec::from_iter(student.upload.map(|upload| format!("{word}_{id}_{upload}_")))
        }
        (_, _, Some(worksheet)) => worksheet.authors(name, student).map(for_moodle).collect(),
        (Some(Platform::Moodle), Some(id), None) => vec![for_moodle((name, id))],
        _ => Vec::new(),
    }
}

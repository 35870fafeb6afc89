//! The gradebook that a platform exported, which goes back with one assignment's marks filled in.

mod layout;
mod register;
mod sheet;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytesize::ByteSize;

use super::Extent;
use super::mark::{FinalMark, hundredths};
use crate::store::{Platform, Student};
use crate::support::files;
use crate::support::text::{count, excerpt};
use layout::{Layout, Row};
use register::{Register, Unmatched};
use sheet::Sheet;

const LARGEST_FILE: ByteSize = ByteSize::mib(16);
const WORKBOOK_HEADERS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
/// Even with its letters spelt out, that fits a spreadsheet's cell.
const COMMENT_CHARACTERS: usize = 3500;
const DRAFT_FLAG: &str = "a draft, which was not submitted";
const UNEVEN_LATENESS_FLAG: &str = "its members are not equally late, and the least late counts for all";

pub struct Gradebook {
    name: String,
    sheet: Sheet,
    column: usize,
    comment_column: Option<usize>,
    register: Register,
}

/// A gradebook with its marks, and who got none.
pub struct Filled<'a> {
    gradebook: &'a Gradebook,
    /// Each new cell with its column, by the index of its row.
    cells: HashMap<usize, Vec<(usize, String)>>,
    pub summary: String,
    pub gaps: Vec<String>,
}

/// What the teacher must hear about a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Absent,
    Elsewhere,
    Excused,
    Locked,
    Draft,
    Replaced,
    Unscored,
    Unmatched,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let (name, file) = (files::name_of(path), files::read(path, LARGEST_FILE)?);
        Self::parse(name.clone(), &file, column).context(name)
    }

    fn parse(name: String, file: &[u8], column: Option<&str>) -> Result<Self> {
        ensure!(
            !WORKBOOK_HEADERS.iter().any(|header| file.starts_with(header)),
            "it is a workbook: save it as CSV"
        );
        let mut sheet = Sheet::new(file)?;
        let layout = sheet.find_header(Layout::of).ok_or_else(|| why_unknown(&mut sheet))?;
        let (column, rows) = layout.read(&sheet, column)?;
        Ok(Self {
            name,
            register: Register::new(layout.platform, rows, sheet.is_in_code_page()),
            comment_column: layout.comment_column(&sheet),
            sheet,
            column,
        })
    }

    /// Refuses the gradebook of another class, and two submissions for one student.
    pub fn check<'a>(&self, class: impl Iterator<Item = (&'a str, &'a Student)>) -> Result<()> {
        let (mut claims, mut cause) = (HashMap::new(), None);
        for (name, student) in class {
            match self.register.authors(name, student) {
                Ok(rows) => {
                    for row in rows {
                        if let Some(other) = claims.insert(row.index, name) {
                            bail!(
                                "{}: both {other} and {name} are the work of {}: keep one",
                                self.name,
                                row.label
                            );
                        }
                    }
                }
                Err(Unmatched::Unknown) => {}
                Err(why) => cause = cause.or_else(|| Some(format!(" {name} {why}"))),
            }
        }
        ensure!(
            !claims.is_empty(),
            "{}: no submission belongs to any of its {}; is it this assignment's?{}",
            self.name,
            count(self.register.rows.len(), "student"),
            cause.unwrap_or_default()
        );
        Ok(())
    }

    /// Those who have no work in `class`, and already have a mark. A zero may stand for handing in nothing.
    pub fn others_with_marks(&self, class: &[(&str, &Student)]) -> Vec<&str> {
        let authors =
            class.iter().flat_map(|(name, student)| self.register.authors(name, student).unwrap_or_default());
        let present: HashSet<usize> = authors.map(|row| row.index).collect();
        let others = self.register.rows.iter().filter(|row| !present.contains(&row.index));
        others.filter(|row| number(&row.mark).is_some_and(|mark| mark > 0.0)).map(|row| &*row.label).collect()
    }

    /// Adds what Moodle tells in its worksheet, and not in its download: the team, lateness, and drafts.
    pub fn inform(&self, name: &str, student: &mut Student) {
        let Ok(rows) = self.register.authors(name, student) else { return };
        if self.register.platform != Platform::Moodle {
            return;
        }
        student.team.clone_from(&rows[0].team);
        student.flags.retain(|flag| flag != DRAFT_FLAG && flag != UNEVEN_LATENESS_FLAG);
        student.flags.extend(rows.iter().any(|row| row.is_draft).then(|| DRAFT_FLAG.to_owned()));
        if !matches!(student.platform, Some(Platform::Canvas | Platform::Blackboard)) {
            // An extension is granted to one member.
            let known = || rows.iter().filter_map(|row| row.lateness);
            let least = known().min_by_key(|lateness| lateness.days.unwrap_or(u64::MAX));
            student
                .flags
                .extend(known().any(|own| Some(own) != least).then(|| UNEVEN_LATENESS_FLAG.to_owned()));
            student.lateness = least.or(student.lateness);
        }
    }

    pub fn platform(&self) -> Platform {
        self.register.platform
    }

    /// The name and the id of each student whose work it is.
    pub fn authors(&self, name: &str, student: &Student) -> impl Iterator<Item = (&str, &str)> + use<'_> {
        self.register
            .authors(name, student)
            .unwrap_or_default()
            .into_iter()
            .map(|row| (&*row.name, &*row.key))
    }

    /// The student who has this submission's id, but is not one of its authors.
    pub fn other_holder_of_id(&self, name: &str, student: &Student) -> Option<&str> {
        let id = student.id.as_deref().filter(|_| student.platform == Some(self.register.platform))?;
        let holder = *self.register.with_id(id).first()?;
        let authors = self.register.authors(name, student).unwrap_or_default();
        authors.iter().all(|row| row.index != holder.index).then_some(&holder.label)
    }

    /// The cell of a student who gets no mark stays as it was. `comment` gives the text for a place in `class`.
    pub fn filled(
        &self,
        class: &[FinalMark],
        extent: Extent,
        comment: impl Fn(usize) -> io::Result<String>,
    ) -> io::Result<Filled<'_>> {
        let mut gaps: BTreeMap<Gap, Vec<String>> = BTreeMap::new();
        let mut tell = |gap, who: String| gaps.entry(gap).or_default().push(who);
        let (mut cells, mut marked, mut present) = (HashMap::new(), HashSet::new(), HashSet::new());
        for (place, &FinalMark { name, student, share }) in class.iter().enumerate() {
            let rows = self.register.authors(name, student).unwrap_or_else(|why| {
                tell(Gap::Unmatched, format!("{name} {why}"));
                Vec::new()
            });
            present.extend(rows.iter().map(|row| row.index));
            let Some(share) = share else {
                if !rows.is_empty() {
                    tell(Gap::Unscored, name.to_owned());
                }
                continue;
            };
            for row in &rows {
                if let Some(gap) = hindrance(row, student) {
                    tell(
                        gap,
                        if rows.len() == 1 { name.to_owned() } else { format!("{} of {name}", row.label) },
                    );
                    continue;
                }
                let mark = hundredths(share * row.maximum).to_string();
                let mark = if row.has_decimal_comma { mark.replace('.', ",") } else { mark };
                if changes_a_mark(&row.mark, &mark) {
                    let kept = if row.has_comment { ", and keeps the comment that went with it" } else { "" };
                    tell(Gap::Replaced, format!("{} had {}{kept}", row.label, row.mark));
                }
                let mut own = vec![(self.column, mark)];
                if let Some(column) = self.comment_column.filter(|_| !row.has_comment) {
                    own.push((column, as_html(&comment(place)?)));
                }
                cells.insert(row.index, own);
                marked.insert(&row.label);
            }
        }
        for row in self.register.rows.iter().filter(|row| !present.contains(&row.index)) {
            tell(if extent == Extent::Part { Gap::Elsewhere } else { Gap::Absent }, row.label.clone());
        }
        Ok(Filled {
            gradebook: self,
            cells,
            summary: format!(
                "{} in the column {}",
                count(marked.len(), "mark"),
                self.sheet.header[self.column]
            ),
            gaps: gaps
                .into_iter()
                .map(|(gap, who)| format!("{}: {}", gap.heading(), who.join("; ")))
                .collect(),
        })
    }
}

impl Gap {
    fn heading(self) -> &'static str {
        match self {
            Self::Absent => "absent (no submission), so left as they were",
            Self::Elsewhere => "not in this part of the class, so left as they were",
            Self::Excused => "excused, so left as they were",
            Self::Locked => "locked (the grade cannot be changed), so left as they were",
            Self::Draft => "drafts (not submitted), so left as they were unless referee.yaml has an override",
            Self::Replaced => "given a new mark",
            Self::Unscored => "to review, so left as they were",
            Self::Unmatched => "unmatched (not found once in the gradebook), so their marks are not in it",
        }
    }
}

/// Why a mark must stay out of this row.
fn hindrance(row: &Row, student: &Student) -> Option<Gap> {
    // Canvas writes `EX` for a student who need not do the assignment.
    if row.mark.eq_ignore_ascii_case("EX") {
        Some(Gap::Excused)
    } else if row.is_locked {
        Some(Gap::Locked)
    } else {
        (row.is_draft && student.decision.is_none()).then_some(Gap::Draft)
    }
}

/// Moodle shows a comment as HTML. This is one line of ASCII, which suits a sheet in any encoding.
fn as_html(text: &str) -> String {
    let spell = |letter: char| match letter {
        '\n' => "<br>".to_owned(),
        ' '..='~' if !"<>&\"'".contains(letter) => letter.to_string(),
        _ => format!("&#{};", u32::from(letter)),
    };
    format!(
        "<pre>{}</pre>",
        String::from_iter(excerpt(text.trim_end(), COMMENT_CHARACTERS).chars().map(spell))
    )
}

fn why_unknown(sheet: &mut Sheet) -> anyhow::Error {
    match sheet.find_header(layout::translated_identifier) {
        Some(header) => anyhow!(
            "it looks like a Moodle grading worksheet in another language, with {:?} for \"Identifier\": \
             set your language in Moodle to English, and download it again",
            excerpt(&header, 40)
        ),
        None => anyhow!(
            "it does not start with the header of a Canvas gradebook (Student, ID), a Moodle grading worksheet \
             (Identifier, Grade) or a Blackboard grade center (Username); if it is in another language, export it \
             in English"
        ),
    }
}

/// Platforms write words such as `Needs Grading` where there is no mark yet.
fn number(mark: &str) -> Option<f64> {
    mark.replace(',', ".").parse().ok()
}

fn changes_a_mark(old: &str, new: &str) -> bool {
    number(old).is_some_and(|old| Some(old) != number(new))
}

impl Filled<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.gradebook.sheet.write(&self.cells, out)
    }
}

//! The gradebook that a platform exported, which goes back with one assignment's marks filled in.

mod layout;
mod sheet;

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bytesize::ByteSize;

use super::Grades;
use super::mark::hundredths;
use super::roster::student_of_row;
use crate::store::{Lateness, Student};
use crate::support::files;
use crate::support::text::count;
use layout::{Layout, Row, comparable};
use sheet::Sheet;

const LARGEST_FILE: ByteSize = ByteSize::mib(16);
const WORKBOOK_HEADERS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

pub struct Gradebook {
    name: String,
    sheet: Sheet,
    layout: &'static Layout,
    column: usize,
    rows: Vec<Row>,
}

/// A gradebook with its marks, and who got none.
pub struct Filled {
    sheet: Sheet,
    pub summary: String,
    pub gaps: Vec<String>,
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
        for delimiter in sheet::DELIMITERS {
            let mut sheet = Sheet::parse(file, delimiter)?;
            while Layout::of(&sheet).is_none() && sheet.lower_header() {}
            if let Some(layout) = Layout::of(&sheet) {
                sheet.check_shape()?;
                let column = layout.column(&sheet, column)?;
                return Ok(Self { name, rows: layout.rows(&sheet, column)?, sheet, layout, column });
            }
        }
        bail!(
            "it does not start with the header of a Canvas gradebook (Student, ID), a Moodle grading worksheet \
             (Identifier, Grade) or a Blackboard grade center (Username)"
        )
    }

    /// Refuses the gradebook of another class, and two submissions for one student.
    pub fn check<'a>(&self, class: impl Iterator<Item = (&'a str, &'a Student)>) -> Result<()> {
        let mut claims = HashMap::new();
        for (name, student) in class {
            if let Some(row) = self.rows_of(name, student).first()
                && let Some(other) = claims.insert(row.index, name)
            {
                bail!("{}: both {other} and {name} are the work of {}: keep one", self.name, row.name);
            }
        }
        ensure!(
            !claims.is_empty(),
            "{}: no submission has the id, login or name of any of its {}; is it this assignment's?",
            self.name,
            count(self.rows.len(), "student")
        );
        Ok(())
    }

    /// Moodle tells this in its worksheet, and not in its download.
    pub fn lateness_of(&self, name: &str, student: &Student) -> Option<Lateness> {
        self.rows_of(name, student).first()?.lateness
    }

    /// The cell of a student who gets no mark stays as it was.
    pub fn filled(&self, grades: &Grades) -> Filled {
        let mut sheet = self.sheet.clone();
        let mut is_absent = vec![true; sheet.height()];
        let (mut marked, mut unmatched, mut unscored) = (0, Vec::new(), Vec::new());
        let (mut replaced, mut excused) = (Vec::new(), Vec::new());
        for grade in &grades.ranking {
            let rows = self.rows_of(&grade.solver.name, &grade.solver.student);
            rows.iter().for_each(|row| is_absent[row.index] = false);
            match grade.score() {
                _ if rows.is_empty() => unmatched.push(&*grade.solver.name),
                None => unscored.push(&*grade.solver.name),
                Some(_) if rows.iter().any(|row| self.is_excused(row)) => excused.push(&*grade.solver.name),
                Some(score) => {
                    marked += 1;
                    for row in rows {
                        let mark = hundredths(score / grade.maximum * row.maximum).to_string();
                        let mark = if row.has_decimal_comma { mark.replace('.', ",") } else { mark };
                        let old = sheet.cell(row.index, self.column);
                        replaced
                            .extend(changes_a_mark(&old, &mark).then(|| format!("{} had {old}", row.name)));
                        sheet.set(row.index, self.column, &mark);
                    }
                }
            }
        }
        let absent = self.rows.iter().filter(|row| is_absent[row.index]).map(|row| &*row.name).collect();
        let gaps = [
            ("absent (no submission), so left as they were", absent),
            ("excused, so left as they were", excused),
            ("given a new mark", replaced.iter().map(String::as_str).collect()),
            ("to review, so left as they were", unscored),
            ("unmatched (not found once in the gradebook), so their marks are not in it", unmatched),
        ];
        let gaps = gaps.iter().filter(|(_, names)| !names.is_empty());
        Filled {
            summary: format!("{} in the column {}", count(marked, "mark"), sheet.cell(0, self.column)),
            gaps: gaps.map(|(what, names)| format!("{what}: {}", names.join("; "))).collect(),
            sheet,
        }
    }

    /// Canvas writes `EX` for a student who need not do the assignment.
    fn is_excused(&self, row: &Row) -> bool {
        self.sheet.cell(row.index, self.column).eq_ignore_ascii_case("EX")
    }

    /// By id if the work came from this platform, and otherwise by its name. None, if that could be two people.
    fn rows_of(&self, name: &str, student: &Student) -> Vec<&Row> {
        let id = student.id.as_deref().filter(|_| student.platform == Some(self.layout.platform));
        let wanted = comparable(id.unwrap_or(student_of_row(name)));
        let is_theirs = |row: &&Row| row.key == wanted || id.is_none() && row.aliases.contains(&wanted);
        let rows: Vec<&Row> = self.rows.iter().filter(is_theirs).collect();
        if rows.iter().all(|row| row.name == rows[0].name) { rows } else { Vec::new() }
    }
}

/// Platforms write words such as `Needs Grading` where there is no mark yet.
fn changes_a_mark(old: &str, new: &str) -> bool {
    let number = |text: &str| text.replace(',', ".").parse::<f64>().ok();
    number(old).is_some_and(|old| Some(old) != number(new))
}

impl Filled {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.sheet.write(out)
    }
}

//! Where each platform's export keeps its students, their marks and the maximum.

use anyhow::{Context, Result, bail, ensure};

use super::sheet::{Cells, Sheet};
use crate::class::names::comparable;
use crate::store::{Lateness, Platform};
use crate::support::text::{excerpt, list};

const MOST_STUDENTS: usize = 100_000;

pub struct Layout {
    pub platform: Platform,
    /// The column that holds the id which the platform's download also gives.
    key: &'static str,
    /// Another column that every such export has.
    sign: &'static str,
    /// The columns that spell a student's name.
    name: &'static [&'static str],
    /// Further columns by which a submission may be named.
    aliases: &'static [&'static str],
    place_of_maximum: &'static str,
}

const CANVAS: Layout = Layout {
    platform: Platform::Canvas,
    key: "ID",
    sign: "Student",
    name: &["Student"],
    aliases: &["SIS User ID", "SIS Login ID"],
    place_of_maximum: "as a number in the row `Points Possible`",
};

const LAYOUTS: [Layout; 4] = [
    CANVAS,
    Layout { sign: "LastName", name: &["FirstName", "LastName"], ..CANVAS },
    Layout {
        platform: Platform::Moodle,
        key: "Identifier",
        sign: "Grade",
        name: &["Full name"],
        aliases: &["Email address", "ID number", "Username"],
        place_of_maximum: "in the column `Maximum Grade`",
    },
    Layout {
        platform: Platform::Blackboard,
        key: "Username",
        sign: "Username",
        name: &["First Name", "Last Name"],
        aliases: &["Student ID"],
        place_of_maximum: "in the header, as `[Total Pts: 20 Score]`",
    },
];

/// One student's row.
pub struct Row {
    pub index: usize,
    /// As [`comparable`] gives it, as are the aliases.
    pub key: String,
    pub aliases: Vec<String>,
    /// Empty under Moodle's anonymous marking.
    pub name: String,
    /// What to call the student in a message.
    pub label: String,
    pub team: Option<String>,
    /// What the cell for the mark holds now.
    pub mark: String,
    /// Whether its cell for a comment, if there is one, holds any.
    pub has_comment: bool,
    pub maximum: f64,
    pub has_decimal_comma: bool,
    pub lateness: Option<Lateness>,
    /// The work was uploaded, but not handed in.
    pub is_draft: bool,
    /// The platform would ignore a new mark.
    pub is_locked: bool,
}

impl Layout {
    pub fn of(sheet: &Sheet) -> Option<&'static Self> {
        LAYOUTS.iter().find(|layout| sheet.column(layout.key).and(sheet.column(layout.sign)).is_some())
    }

    /// The column for the marks, and the students' rows.
    pub fn read(&self, sheet: &Sheet, wanted: Option<&str>) -> Result<(usize, Vec<Row>)> {
        sheet.try_each_row(|row| row.check_shape())?;
        let maxima = self.maxima(sheet);
        let column = self.column(sheet, &maxima, wanted)?;
        Ok((column, self.rows(sheet, column, maxima.get(column).map_or("", String::as_str))?))
    }

    pub fn comment_column(&self, sheet: &Sheet) -> Option<usize> {
        sheet.column("Feedback comments").filter(|_| self.platform == Platform::Moodle)
    }

    /// The one that is `wanted`, or else the only one that can take marks.
    fn column(&self, sheet: &Sheet, maxima: &[String], wanted: Option<&str>) -> Result<usize> {
        let headers = |columns: &[usize]| excerpt(&list(columns.iter().map(|&at| &sheet.header[at])), 600);
        // One whose maximum cannot be used counts too, or its marks would go to another.
        let is_assignment = |&column: &usize| match self.platform {
            Platform::Moodle => sheet.column("Grade") == Some(column),
            _ => maxima.get(column).is_some_and(|text| text.starts_with(|c: char| c.is_ascii_digit())),
        };
        let possible: Vec<usize> = (0..sheet.header.len()).filter(is_assignment).collect();
        let wanted_text = comparable(wanted.unwrap_or_default());
        let those = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            possible.iter().copied().filter(|&column| test(&comparable(&sheet.header[column]))).collect()
        };
        // Only whole names: HW1 must never mean HW10.
        let has_id = |header: &str| {
            [format!("({wanted_text})"), format!("|{wanted_text}")].iter().any(|id| header.ends_with(id))
        };
        let mut found = those(&|header| {
            wanted.is_none() || header == wanted_text || comparable(title(header)) == wanted_text
        });
        if found.is_empty() {
            found = those(&has_id);
        }
        match found[..] {
            [column] => Ok(column),
            _ if possible.is_empty() => bail!(
                "no assignment has a maximum in points, which {} gives {}",
                self.platform,
                self.place_of_maximum
            ),
            [] => bail!(
                "no assignment is called {}; they are {}",
                wanted.unwrap_or_default(),
                headers(&possible)
            ),
            _ => bail!("choose the assignment with --gradebook-column; they are {}", headers(&found)),
        }
    }

    /// `maximum` is the column's, as it is written. Moodle has one in each row instead.
    fn rows(&self, sheet: &Sheet, column: usize, maximum: &str) -> Result<Vec<Row>> {
        let columns = |headers: &[&str]| -> Vec<usize> {
            headers.iter().filter_map(|header| sheet.column(header)).collect()
        };
        let (names, aliases) = (columns(self.name), columns(self.aliases));
        let [key, group] = [self.key, "Group"].map(|header| sheet.column(header));
        let is_moodle = self.platform == Platform::Moodle;
        let [own_maximum, status, can_change] = ["Maximum Grade", "Status", "Grade can be changed"]
            .map(|header| sheet.column(header).filter(|_| is_moodle));
        let (comments, mut rows) = (self.comment_column(sheet), Vec::new());
        sheet.try_each_row(|row| {
            let cell =
                |column: Option<usize>| column.map(|column| row.get(column)).filter(|text| !text.is_empty());
            let Some(key) = cell(key) else { return Ok(()) };
            ensure!(rows.len() < MOST_STUDENTS, "it has over {MOST_STUDENTS} students");
            let written = cell(own_maximum).unwrap_or_else(|| maximum.to_owned());
            let maximum = points(&written, sheet.delimiter).with_context(|| {
                let (line, assignment) = (row.line(), &sheet.header[column]);
                format!("line {line}: the maximum {written:?} is not a number of points, in {assignment}")
            })?;
            let mut parts: Vec<String> = names.iter().map(|&column| row.get(column)).collect();
            let name = parts.join(" ").trim().to_owned();
            parts.reverse();
            let aliases =
                aliases.iter().map(|&column| row.get(column)).chain([name.clone(), parts.join(", ")]);
            let status = cell(status).unwrap_or_default().to_lowercase();
            rows.push(Row {
                index: row.index,
                key: comparable(if is_moodle {
                    key.trim_start_matches(|c: char| !c.is_ascii_digit())
                } else {
                    &key
                }),
                aliases: aliases.map(|alias| comparable(&alias)).filter(|alias| !alias.is_empty()).collect(),
                label: if name.is_empty() { key } else { format!("{name} ({key})") },
                name,
                // Moodle's words for a student in no group, or in several.
                team: cell(group).filter(|group| !group.contains("unable to make submissions")),
                mark: row.get(column),
                has_comment: cell(comments).is_some(),
                maximum,
                has_decimal_comma: written.contains(',') || sheet.delimiter == b';' && !written.contains('.'),
                lateness: lateness(&status),
                is_draft: status.starts_with("draft") || status.starts_with("reopened"),
                is_locked: cell(can_change).is_some_and(|answer| answer.eq_ignore_ascii_case("No")),
            });
            Ok(())
        })?;
        Ok(rows)
    }

    /// Each column's maximum, as it is written.
    fn maxima(&self, sheet: &Sheet) -> Vec<String> {
        match self.platform {
            Platform::Canvas => {
                let student = sheet.column(self.sign).unwrap_or_default();
                let read = |row: &Cells| {
                    let is_it = row.get(student).eq_ignore_ascii_case("Points Possible");
                    is_it.then(|| (0..sheet.header.len()).map(|column| row.get(column)).collect())
                };
                sheet.find_row(read).unwrap_or_default()
            }
            // `HW1 [Total Pts: 20 Score] |31`. Totals say `up to 20`, and other columns `Letter` or `Text`.
            Platform::Blackboard => {
                let total = |header: &str| {
                    let (total, _) = header.split_once("[total pts:")?.1.split_once(']')?;
                    Some(total.trim_end_matches("score").trim().to_owned())
                };
                sheet.header.iter().map(|header| total(&header.to_lowercase()).unwrap_or_default()).collect()
            }
            Platform::Moodle | Platform::Github => Vec::new(),
        }
    }
}

/// The first header, if the sheet is shaped like a Moodle worksheet in another language,
/// whose rows start with a word and a number, such as `Teilnehmer/in12`.
pub fn translated_identifier(sheet: &Sheet) -> Option<String> {
    let first =
        sheet.header.first().filter(|first| sheet.header.len() >= 3 && !first.contains(char::is_numeric))?;
    let identifier = sheet.find_row(|row| Some(row.get(0)))?;
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_long_word = word.chars().count() >= if word.is_ascii() { 8 } else { 2 };
    (word != identifier && is_long_word && !first.is_empty() && !first.eq_ignore_ascii_case("Identifier"))
        .then(|| first.clone())
}

/// An assignment's name, without the id or the maximum that its header adds.
fn title(header: &str) -> &str {
    let end = header.find("[total pts:").or_else(|| header.rfind('('));
    header[..end.unwrap_or(header.len())].trim()
}

/// Refuses `1,000`, which could be a thousand or one. So could `1.000`, where commas are not the delimiter.
fn points(written: &str, delimiter: u8) -> Option<f64> {
    let separators: &[char] = if delimiter == b';' { &[',', '.'] } else { &[','] };
    let is_ambiguous = written.rsplit_once(separators).is_some_and(|(_, decimals)| decimals.len() == 3);
    let number: f64 = written.replace(',', ".").parse().ok()?;
    (number > 0.0 && number.is_finite() && !is_ambiguous).then_some(number)
}

/// From a Moodle status such as `submitted for grading - 1 day 2 hours late - graded`.
fn lateness(status: &str) -> Option<Lateness> {
    let Some(time) = status.split(" - ").find_map(|part| part.trim().strip_suffix("late")) else {
        return status.starts_with("submitted").then_some(Lateness::ON_TIME);
    };
    Some(humantime::parse_duration(time).map_or(Lateness::LATE, |time| Lateness::of_seconds(time.as_secs())))
}

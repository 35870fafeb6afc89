//! Where each platform's export keeps its students, their marks and the maximum.

use anyhow::{Context, Result, bail};

use super::sheet::Sheet;
use crate::store::{Lateness, Platform};
use crate::support::text::{excerpt, list};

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

const LAYOUTS: [Layout; 3] = [
    Layout {
        platform: Platform::Canvas,
        key: "ID",
        sign: "Student",
        name: &["Student"],
        aliases: &["SIS User ID", "SIS Login ID"],
        place_of_maximum: "as a number in the row `Points Possible`",
    },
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
    /// What to call the student in a message.
    pub name: String,
    pub maximum: f64,
    pub has_decimal_comma: bool,
    pub lateness: Option<Lateness>,
}

impl Layout {
    pub fn of(sheet: &Sheet) -> Option<&'static Self> {
        LAYOUTS.iter().find(|layout| sheet.column(layout.key).and(sheet.column(layout.sign)).is_some())
    }

    /// The column for the marks: the one that is `wanted`, or else the only one that can take them.
    pub fn column(&self, sheet: &Sheet, wanted: Option<&str>) -> Result<usize> {
        let headers = |columns: &[usize]| excerpt(&list(columns.iter().map(|&at| sheet.cell(0, at))), 600);
        // One whose maximum cannot be used counts too, or its marks would go to another.
        let is_assignment = |&column: &usize| match self.platform {
            Platform::Moodle => sheet.column("Grade") == Some(column),
            _ => self
                .maximum(sheet, 0, column)
                .is_some_and(|text| text.starts_with(|c: char| c.is_ascii_digit())),
        };
        let possible: Vec<usize> = (0..sheet.width()).filter(is_assignment).collect();
        let wanted_text = wanted.unwrap_or_default().trim().to_lowercase();
        let those = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            possible.iter().copied().filter(|&column| test(&sheet.cell(0, column).to_lowercase())).collect()
        };
        // Only whole names: HW1 must never mean HW10.
        let has_id = |header: &str| {
            [format!("({wanted_text})"), format!("|{wanted_text}")].iter().any(|id| header.ends_with(id))
        };
        let mut found =
            those(&|header| wanted.is_none() || header == wanted_text || title(header) == wanted_text);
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

    pub fn rows(&self, sheet: &Sheet, column: usize) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for index in 1..sheet.height() {
            let cell = |header: &&str| sheet.column(header).map(|column| sheet.cell(index, column));
            let key = cell(&self.key).unwrap_or_default();
            if key.is_empty() {
                continue;
            }
            let written = self.maximum(sheet, index, column).unwrap_or_default();
            let maximum = points(&written, sheet.delimiter).with_context(|| {
                let (line, assignment) = (sheet.line_of(index), sheet.cell(0, column));
                format!("line {line}: the maximum {written:?} is not a number of points, in {assignment}")
            })?;
            let name = self.name.iter().filter_map(cell).collect::<Vec<_>>().join(" ");
            let aliases = self.aliases.iter().filter_map(cell).chain([name.clone()]);
            let id = match self.platform {
                Platform::Moodle => key.trim_start_matches(|c: char| !c.is_ascii_digit()),
                _ => &key,
            };
            rows.push(Row {
                index,
                key: comparable(id),
                aliases: aliases.map(|alias| comparable(&alias)).collect(),
                name: format!("{name} ({key})").trim().to_owned(),
                maximum,
                has_decimal_comma: written.contains(',') || sheet.delimiter == b';' && !written.contains('.'),
                lateness: cell(&"Status")
                    .filter(|_| self.platform == Platform::Moodle)
                    .and_then(|status| lateness(&status)),
            });
        }
        Ok(rows)
    }

    /// The maximum that holds for a cell, as it is written.
    fn maximum(&self, sheet: &Sheet, row: usize, column: usize) -> Option<String> {
        match self.platform {
            Platform::Moodle => Some(sheet.cell(row, sheet.column("Maximum Grade")?)),
            Platform::Canvas => {
                let student = sheet.column("Student")?;
                let is_it = |&row: &usize| sheet.cell(row, student).eq_ignore_ascii_case("Points Possible");
                Some(sheet.cell((1..sheet.height()).find(is_it)?, column))
            }
            // `HW1 [Total Pts: 20 Score] |31`. Totals say `up to 20`, and other columns `Letter` or `Text`.
            _ => {
                let header = sheet.cell(0, column).to_lowercase();
                let (total, _) = header.split_once("[total pts:")?.1.split_once(']')?;
                Some(total.trim_end_matches("score").trim().to_owned())
            }
        }
    }
}

/// An id without what a spreadsheet may change in it: letter case, leading zeros and a `.0`.
pub fn comparable(id: &str) -> String {
    let id = id.trim();
    id.trim_end_matches(".0").parse::<u128>().map_or_else(|_| id.to_lowercase(), |number| number.to_string())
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

/// From a Moodle status such as `Submitted for grading - 1 day 2 hours late - Graded`.
fn lateness(status: &str) -> Option<Lateness> {
    let status = status.to_lowercase();
    let Some(time) = status.split(" - ").find_map(|part| part.trim().strip_suffix("late")) else {
        return status.starts_with("submitted").then_some(Lateness::ON_TIME);
    };
    Some(humantime::parse_duration(time).map_or(Lateness::LATE, |time| Lateness::of_seconds(time.as_secs())))
}

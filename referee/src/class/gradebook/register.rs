//! Whose work a submission is, among the students of a gradebook. An id alone never decides: Moodle numbers teams
//! and participants separately, and another course uses the same numbers again.

use std::collections::HashMap;
use std::fmt;

use super::layout::Row;
use crate::class::names::{self, comparable, in_download};
use crate::class::roster::student_of_row;
use crate::store::{Platform, Student};

pub struct Register {
    pub platform: Platform,
    pub rows: Vec<Row>,
    is_in_code_page: bool,
    by_key: Index,
    /// By key too.
    by_alias: Index,
    by_team: Index,
}

/// Places in `rows`.
type Index = HashMap<String, Vec<usize>>;

/// Why a submission is nobody's.
pub enum Unmatched<'a> {
    Unknown,
    Ambiguous,
    Anonymous,
    /// Its id is this student's, but its name is not.
    OtherName(&'a Row),
}

impl Register {
    pub fn new(platform: Platform, rows: Vec<Row>, is_in_code_page: bool) -> Self {
        let index = |names: &dyn Fn(&Row) -> Vec<String>| {
            let mut index = Index::new();
            for (place, row) in rows.iter().enumerate() {
                for name in names(row) {
                    let places = index.entry(name).or_default();
                    places.extend((places.last() != Some(&place)).then_some(place));
                }
            }
            index
        };
        Self {
            by_key: index(&|row| vec![row.key.clone()]),
            by_alias: index(&|row| row.aliases.iter().chain([&row.key]).cloned().collect()),
            by_team: index(&|row| row.team.iter().map(|team| in_download(team, platform)).collect()),
            platform,
            rows,
            is_in_code_page,
        }
    }

    /// The rows of the student, or of each member of the team. There is at least one.
    pub fn authors(&self, name: &str, student: &Student) -> Result<Vec<&Row>, Unmatched<'_>> {
        let name = student_of_row(name, student);
        if student.platform == Some(Platform::Canvas)
            && student.id.is_some()
            && name.strip_prefix("anon_") == student.id.as_deref()
        {
            return Err(Unmatched::Anonymous);
        }
        let team = self.look_up(&self.by_team, &in_download(name, self.platform));
        let person = match student.id.as_deref().filter(|_| student.platform == Some(self.platform)) {
            Some(id) => self.with_id(id),
            None => self.look_up(&self.by_alias, &comparable(name)),
        };
        let is_from_here = student.platform == Some(self.platform);
        match (&team[..], &person[..]) {
            ([], []) => Err(Unmatched::Unknown),
            ([], [row, ..]) if is_from_here && !self.can_be_called(row, name) => {
                Err(Unmatched::OtherName(row))
            }
            ([], [first, ..]) if person.iter().all(|row| row.label == first.label) => Ok(person),
            // Without a download to say which it is, a name may be a team's and also an outsider's.
            ([first, ..], _)
                if team.iter().all(|row| row.team == first.team)
                    && (is_from_here || person.iter().all(|row| row.team == first.team)) =>
            {
                Ok(team)
            }
            _ => Err(Unmatched::Ambiguous),
        }
    }

    pub fn with_id(&self, id: &str) -> Vec<&Row> {
        self.look_up(&self.by_key, &comparable(id))
    }

    fn look_up(&self, index: &Index, name: &str) -> Vec<&Row> {
        index.get(name).into_iter().flatten().map(|&place| &self.rows[place]).collect()
    }

    /// Whether the platform could have put `name` beside the id of `row`.
    fn can_be_called(&self, row: &Row, name: &str) -> bool {
        let is_garbled = self.is_in_code_page || row.name.contains('?');
        let agree = |one: &str, other: &str| {
            names::agree(one, other, self.platform)
                || is_garbled && names::agree_in_ascii(one, other, self.platform)
        };
        match (self.platform, &row.team) {
            // Its downloads have the id for a name.
            (Platform::Blackboard, _) => true,
            (Platform::Moodle, _) if name.eq_ignore_ascii_case("Participant") => true,
            // Before 4.1 it gave each member a copy, as `Team-Member`. A team's name may be part of a person's.
            (Platform::Moodle, Some(team)) => {
                let [name, team, member] =
                    [name, team, &row.name].map(|name| in_download(name, self.platform));
                let own = name.strip_prefix(&format!("{team}-"));
                name == member || own.is_some_and(|own| member.is_empty() || agree(own, &member))
            }
            _ => row.name.is_empty() || agree(name, &row.name),
        }
    }
}

impl fmt::Display for Unmatched<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("is not in the gradebook"),
            Self::Ambiguous => f.write_str("could be several people or teams"),
            Self::Anonymous => f.write_str(
                "is anonymous, and the gradebook lacks its code: download the work again once Canvas shows the names",
            ),
            Self::OtherName(row) => write!(
                f,
                "has the id of {}, but another name: if it is a team, the gradebook needs a column Group that names it",
                row.label
            ),
        }
    }
}

//! A ranking to hand out. It has aliases and totals, and nothing that could tell who is who or what a case holds:
//! no name, file, language, lateness or override, and no order that follows from the names.

use std::cmp::Ordering;
use std::io::{self, Write};

use sha2::{Digest, Sha256};

use super::Grades;
use super::merit::{self, Kind};
use super::names::comparable;
use super::roster::student_of_row;
use super::score::Grade;
use crate::report::document::{Block, Cell, Column, Document, Table};
use crate::report::html::{Page, Subject};
use crate::report::{markdown, terminal};
use crate::store::Student;
use crate::support::text::count;

const SUBJECT: Subject = Subject::plain("Class");
/// Without vowels, no alias is a word.
const LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";

/// It depends on nobody else, so it is the same in every grading, and without `secret` it tells nothing of `name`.
pub fn alias(secret: &str, name: &str, student: &Student) -> String {
    let who = [student_of_row(name, student), student.id.as_deref().unwrap_or_default()].map(comparable);
    let digest = Sha256::digest(format!("{secret}\0{}", who.join("\0")));
    let letter = |byte: &u8| char::from(LETTERS[usize::from(*byte) % LETTERS.len()]);
    digest[..8].chunks(4).map(|half| String::from_iter(half.iter().map(letter))).collect::<Vec<_>>().join("-")
}

/// As a page for the `extension` html, as Markdown for md, and otherwise as text.
pub fn write(grades: &Grades, extension: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut document = document(grades);
    if let "html" | "htm" = extension {
        let mut page = Page::new(&SUBJECT, "Leaderboard");
        page.document = document;
        return page.write(out);
    }
    document.0.insert(0, Block::Heading("Leaderboard".to_owned()));
    let text = if extension == "md" { markdown::render(&document) } else { terminal::render(&document) };
    out.write_all(text.as_bytes())
}

fn document(Grades { view, ranking }: &Grades) -> Document {
    let marking = &view.results.marking;
    let figure = |grade: &Grade, kind| grade.merit(kind).and_then(|merit| merit.figure);
    // Times are too noisy to part equal ranks, so they only order them.
    let standing = |grade: &Grade| (grade.earned, figure(grade, Kind::Quality));
    let order =
        |grade: &Grade| (figure(grade, Kind::Speed).unwrap_or(f64::MAX), grade.solver.student.alias.clone());
    let mut ranked: Vec<&Grade> = ranking.iter().filter(|grade| grade.earned.is_some()).collect();
    ranked.sort_by(|one, other| {
        (standing(other), order(one)).partial_cmp(&(standing(one), order(other))).unwrap_or(Ordering::Equal)
    });
    let row = |grade: &&Grade| {
        let rank = ranked.partition_point(|above| standing(above) > standing(grade)) + 1;
        let alias = grade.solver.student.alias.as_deref().unwrap_or_default();
        let points = Cell::figure(grade.earned, |points| format!("{points:.2}"));
        let merits = grade.merits.iter().map(merit::Merit::cell);
        Vec::from_iter([Cell::number(rank as f64), Cell::text(alias), points].into_iter().chain(merits))
    };
    let columns = [Column::text("#"), Column::words("Alias"), Column::figures("Points")];
    let columns = columns.into_iter().chain(Kind::all_in(marking).map(Kind::column));
    let mut document = Document(vec![Table::new("Ranking", columns, ranked.iter().map(row)).into()]);
    document.say([format!(
        "Points are out of {}, before any penalty or adjustment. Your alias is in your feedback.",
        marking.maximum
    )]);
    document.say(marking.quality.as_ref().map(|_| "Of equal points, the higher relative score ranks first."));
    document.say(merit::rules(marking, &view.results.problem));
    let unranked = ranking.len() - ranked.len();
    document.say((unranked > 0).then(|| format!("Not ranked: {}.", count(unranked, "submission"))));
    document
}

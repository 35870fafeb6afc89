//! All that reports know of a problem. It comes from saved results alone, so it needs no case files.

use std::{fmt, io};

use super::html::{Grid, GridSource, Subject};
use crate::model::Record;
use crate::store::CaseInfo;

pub trait Presenter {
    fn subject(&self) -> &'static Subject;

    fn name(&self) -> &str {
        self.subject().name
    }

    /// What its cases are called in a sentence, such as "inputs".
    fn inputs(&self) -> &'static str;

    /// The lines that explain a failure, between its message and its stderr. They must be safe to print.
    fn evidence(&self, record: &Record) -> String;

    /// As [`Presenter::evidence`], with what no student may see.
    fn evidence_for_staff(&self, record: &Record) -> String {
        self.evidence(record)
    }

    /// What one solver's records earn in a group, or in the whole for `""`. `None` unless the problem gives points
    /// by rules of its own, and the group's cases were all judged.
    fn points(&self, _group: &str, _records: &[&Record]) -> Option<Points> {
        None
    }

    /// In sentences, the rule behind [`Presenter::points`], and which other group has cost this one its points.
    /// It names no case, so it may be told of a hidden suite.
    fn rule(&self, _group: &str, _records: &[&Record]) -> Option<String> {
        None
    }

    /// How to read the evidence of `records`.
    fn legend(&self, records: &[&Record]) -> Option<&'static str>;

    /// Something that passed in `records`, and might not pass elsewhere.
    fn caveat(&self, records: &[&Record]) -> Option<String>;

    /// How much there is to take in. Smaller failures are explained first.
    fn failure_size(&self, record: &Record) -> Option<usize>;

    fn measure(&self) -> Option<Measure>;

    fn scale(&self) -> Option<Scale>;

    fn csv_columns(&self) -> &'static [CsvColumn];

    fn grid(&self, source: &GridSource) -> io::Result<Grid>;

    /// As [`Presenter::grid`], with what no student may see.
    fn grid_for_staff(&self, source: &GridSource) -> io::Result<Grid> {
        self.grid(source)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Points {
    pub earned: f64,
    /// `None` if there is no bound.
    pub most: Option<f64>,
}

impl Points {
    /// From 0 to 1.
    pub fn share(self) -> Option<f64> {
        self.most.filter(|&most| most > 0.0).map(|most| (self.earned / most).clamp(0.0, 1.0))
    }
}

/// `30 of 100 points`.
impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let of_most = self.most.map(|most| format!(" of {most}")).unwrap_or_default();
        let noun = if self.most.unwrap_or(self.earned) == 1.0 { "point" } else { "points" };
        write!(f, "{}{of_most} {noun}", self.earned)
    }
}

/// A column that says how good some answers were.
pub struct Measure {
    pub header: &'static str,
    pub of: fn(&[&Record]) -> String,
}

/// The size of a case, against which a benchmark plots time.
pub struct Scale {
    pub header: &'static str,
    pub unit: &'static str,
    pub units: &'static str,
    pub of: fn(&CaseInfo) -> usize,
}

pub type CsvColumn = (&'static str, fn(&Record) -> Option<usize>);

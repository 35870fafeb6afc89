//! All that reports know of a problem. It comes from saved results alone, so it needs no case files.

use std::io;

use super::html::{Grid, Subject};
use crate::model::Record;
use crate::store::{CaseInfo, SolverRecords};

pub trait Presenter {
    fn subject(&self) -> &'static Subject;

    /// What its cases are called in a sentence, such as "inputs".
    fn inputs(&self) -> &'static str;

    /// The lines that explain a failure, between its message and its stderr. They must be safe to print.
    fn evidence(&self, record: &Record) -> String;

    /// How to read the evidence of `records`.
    fn legend(&self, records: &[&Record]) -> Option<&'static str>;

    /// Something that passed in `records`, and might not pass elsewhere.
    fn caveat(&self, records: &[&Record]) -> Option<String>;

    /// How much there is to take in. Smaller failures are explained first.
    fn failure_size(&self, record: &Record) -> Option<usize>;

    fn measure(&self) -> Option<Measure>;

    fn scale(&self) -> Option<Scale>;

    fn csv_columns(&self) -> &'static [CsvColumn];

    fn grid(&self, cases: &[&CaseInfo], solvers: &[&SolverRecords]) -> io::Result<Grid>;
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

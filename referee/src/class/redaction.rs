//! What a student may read of a reason, a submission or a record: neither the teacher's advice, nor how the teacher's
//! machine is set up. Every form of feedback takes its words from here.

use crate::model::{Advice, Record, Verdict};
use crate::store::SolverInfo;
use crate::support::cache_paths::without_cache_paths;

const MACHINE_FAULT: &str = "the machine that grades it could not run it, which is no fault of yours";
const NOT_JUDGED: &str = "the case could not be judged, which is no fault of yours";

pub fn reason(reason: &str) -> String {
    match Advice::MEND_MACHINE.ends(reason) {
        true => MACHINE_FAULT.to_owned(),
        false => without_cache_paths(Advice::strip(reason)),
    }
}

pub fn solver(solver: &SolverInfo) -> SolverInfo {
    // The review of a failed build is that failure and its advice, which tells whose fault it is.
    let build_error = solver.build_error.as_ref().map(|error| {
        reason(solver.review.as_ref().filter(|review| review.starts_with(error)).unwrap_or(error))
    });
    SolverInfo {
        build_error,
        build_log: solver.build_log.as_deref().map(without_cache_paths),
        ..solver.clone()
    }
}

pub fn records(records: &[&Record]) -> Vec<Record> {
    let redacted = |&record: &&Record| {
        let message = match record.verdict {
            Verdict::JudgeError => NOT_JUDGED.to_owned(),
            _ => without_cache_paths(&record.message),
        };
        Record { message, stderr: without_cache_paths(&record.stderr), ..record.clone() }
    };
    records.iter().map(redacted).collect()
}

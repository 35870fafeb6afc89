//! Copied work, which is flagged for the teacher and never costs a mark.

use std::collections::HashMap;

use crate::store::SolverInfo;

/// The names of those who handed in the same thing, a group at a time.
pub fn identical(solvers: &[SolverInfo]) -> Vec<Vec<&str>> {
    let mut groups: HashMap<&str, Vec<&str>> = HashMap::new();
    for solver in solvers {
        if let Some(digest) = &solver.student.digest {
            groups.entry(digest).or_default().push(&solver.name);
        }
    }
    let mut groups: Vec<Vec<&str>> = groups.into_values().filter(|names| names.len() > 1).collect();
    groups.sort_unstable();
    groups
}

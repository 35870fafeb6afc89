//! The rule behind a group's points, in words. It names groups and never a case, which could be hidden.

use std::iter::successors;

use crate::problem::package::score::{Scoresheet, parent_of};
use crate::store::problem::{Aggregation, Group};
use crate::support::text::list;

/// The whole is called `""`, and its rule takes in those of all groups that hold only other groups.
pub fn of(name: &str, groups: &[Group], sheet: &Scoresheet) -> Option<String> {
    let named = |name: &str| groups.iter().find(|group| group.name == name);
    let group = named(name)?;
    if name.is_empty() {
        return Some(of_whole(groups));
    }
    let mut sentences = vec![of_cases(group)];
    for inner in successors(Some(group), |inner| named(parent_of(&inner.name)?)) {
        sentences.extend(requirement(inner, sheet));
        let stop = parent_of(&inner.name).and_then(named).and_then(|outer| sheet.stop_in(outer));
        sentences.extend(stop.filter(|&stop| stop < &*inner.name).map(|stop| {
            let stop = named(stop).map_or("an earlier case", |group| &group.name);
            format!("Its points are left out of the total, since nothing counts after {stop}, which failed.")
        }));
    }
    Some(sentences.join(" "))
}

fn of_cases(group: &Group) -> String {
    let failures_are_free = group.reject_score == 0.0;
    let rule = match group.aggregation {
        _ if group.grader_flags.is_some() => {
            "The problem's own grader gives the points, from the verdicts and scores."
        }
        Aggregation::PassFail => return "All must pass to earn any points.".to_owned(),
        Aggregation::Min if failures_are_free => {
            return "All must pass to earn any points, since the worst case counts.".to_owned();
        }
        Aggregation::Min => "The worst case counts.",
        Aggregation::Max => "The best case counts.",
        Aggregation::Avg => "The mean of the cases' points counts.",
        Aggregation::Sum => "The cases' points are added up.",
    };
    let mut text = rule.to_owned();
    if !failures_are_free {
        text += &format!(" A failed case scores {}.", group.reject_score);
    }
    if group.stop_on_reject {
        text += " No case after the first failure counts.";
    }
    text
}

/// The groups that it needs: those that failed, if any did.
fn requirement(Group { requires, .. }: &Group, sheet: &Scoresheet) -> Option<String> {
    let failed = list(requires.iter().filter(|other| sheet.is_all_accepted(other) == Some(false)));
    (!requires.is_empty()).then(|| match failed.is_empty() {
        true => format!("It also needs every case of {} to pass.", list(requires)),
        false => format!("It earns nothing here, since it needs every case of {failed} to pass."),
    })
}

fn of_whole(groups: &[Group]) -> String {
    let combination = |outer: &Group| {
        let is_inside = |inner: &&Group| parent_of(&inner.name) == Some(&outer.name);
        let counts = |inner: &&Group| !(outer.ignore_sample && inner.name == "sample");
        let inner = groups.iter().filter(is_inside).filter(counts).count();
        let place = if outer.name.is_empty() { "Overall".to_owned() } else { format!("In {}", outer.name) };
        let rule = match outer.aggregation {
            _ if inner == 0 || inner + outer.cases == 1 => return None,
            _ if outer.grader_flags.is_some() => "the problem's own grader combines the groups",
            Aggregation::Sum if !outer.stop_on_reject => return None,
            Aggregation::Sum => "the groups are added up",
            Aggregation::Avg => "the mean of the groups counts",
            Aggregation::Min => "the worst group counts",
            Aggregation::Max => "the best group counts",
            Aggregation::PassFail => "all groups must pass",
        };
        let stop = if outer.stop_on_reject { ", up to the first that fails" } else { "" };
        Some(format!("{place}, {rule}{stop}."))
    };
    let sentences: Vec<String> = groups.iter().filter_map(combination).collect();
    if sentences.is_empty() { "The suites' points are added up.".to_owned() } else { sentences.join(" ") }
}

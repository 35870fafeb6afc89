//! What is expected of a solution that is used to verify a problem, and what that means for the time limit.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail};

use super::glob::Glob;
use crate::model::Verdict;

/// The format's four verdicts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Accepted,
    Wrong,
    TooSlow,
    Crashed,
}

#[derive(Debug, Clone)]
pub enum Expectation {
    Cases(Rule),
    /// The verdict of the whole, by the legacy rules for groups.
    Overall(Kind),
    /// Some case fails in one of these ways. `Accepted` stands for none failing.
    AnyOf(Vec<Kind>),
    /// Some case that gives marks fails, in any way.
    Caught,
    /// Accepted as a whole, with less than the best score.
    Partial,
    BuildError,
}

#[derive(Debug, Clone, Default)]
pub struct Rule {
    /// The groups or cases that it is about, unless that is all of them.
    pub scope: Option<Glob>,
    pub permitted: Option<Vec<Kind>>,
    /// At least one case must get one of these.
    pub required: Option<Vec<Kind>>,
    pub points: Option<(f64, f64)>,
    /// Part of some case's message for staff.
    pub message: Option<String>,
    /// What `use_for_time_limit` says, if it is there.
    pub bound: Option<Bound>,
}

/// How some runs bound the time limit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bound {
    Neither,
    /// The limit must leave room for them.
    Lower,
    /// One of them should be too slow by a wide margin.
    Upper,
}

#[derive(Debug, Clone)]
pub struct Expectations {
    pub each: Vec<Expectation>,
    /// It takes the place of what they imply for the time limit, but for a group's own choice.
    pub bound: Option<Bound>,
    /// Whether it is filed as a right solution.
    pub is_right: bool,
}

impl Expectation {
    pub fn cases(permitted: &[Kind], required: &[Kind]) -> Self {
        let required = (!required.is_empty()).then(|| required.to_vec());
        Self::Cases(Rule { permitted: Some(permitted.to_vec()), required, ..Rule::default() })
    }

    pub fn accepted() -> Self {
        Self::cases(&[Kind::Accepted], &[])
    }

    fn implied_bound(&self) -> Bound {
        match self {
            Self::Cases(Rule { permitted: Some(kinds), .. }) if !kinds.contains(&Kind::TooSlow) => {
                Bound::Lower
            }
            Self::Cases(Rule { required: Some(kinds), .. }) | Self::AnyOf(kinds)
                if kinds == &[Kind::TooSlow] =>
            {
                Bound::Upper
            }
            Self::Overall(Kind::TooSlow) => Bound::Upper,
            _ => Bound::Neither,
        }
    }
}

impl Rule {
    /// Whether it allows no failure anywhere.
    pub fn accepts_only(&self) -> bool {
        self.scope.is_none() && self.permitted.as_deref() == Some(&[Kind::Accepted])
    }

    pub fn covers(&self, name: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.covers(name))
    }
}

impl Expectations {
    /// Whether its run on this case bounds the time limit in that way.
    pub fn bounds(&self, case: &str, way: Bound) -> bool {
        let covers = |own: &&Expectation| !matches!(own, Expectation::Cases(rule) if !rule.covers(case));
        let mut covering = self.each.iter().filter(covers);
        let of_group = |own: &Expectation| if let Expectation::Cases(rule) = own { rule.bound } else { None };
        match covering.clone().filter_map(of_group).next_back().or(self.bound) {
            Some(chosen) => chosen == way,
            None => covering.any(|own| own.implied_bound() == way),
        }
    }

    /// For a solution that the user names. It has no say in the time limit, which `grade` must find without it.
    pub fn of_named(is_right: bool) -> Self {
        let only = if is_right { Expectation::accepted() } else { Expectation::Caught };
        Self { each: vec![only], bound: Some(Bound::Neither), is_right }
    }
}

impl Kind {
    /// `None` if the solver did not run, or was not judged.
    pub fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::Accepted => Some(Self::Accepted),
            Verdict::WrongAnswer => Some(Self::Wrong),
            Verdict::TimeLimit => Some(Self::TooSlow),
            Verdict::Crash | Verdict::MemoryLimit | Verdict::OutputLimit => Some(Self::Crashed),
            _ => None,
        }
    }
}

impl FromStr for Kind {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*text.to_uppercase() {
            "AC" => Ok(Self::Accepted),
            "WA" => Ok(Self::Wrong),
            "TLE" => Ok(Self::TooSlow),
            "RTE" => Ok(Self::Crashed),
            _ => bail!("{text:?} is not one of AC, WA, TLE, RTE"),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Accepted => Verdict::Accepted.fmt(f),
            Self::Wrong => Verdict::WrongAnswer.fmt(f),
            Self::TooSlow => Verdict::TimeLimit.fmt(f),
            Self::Crashed => Verdict::Crash.fmt(f),
        }
    }
}

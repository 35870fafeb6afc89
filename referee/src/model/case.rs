//! Test cases and their suites. What a case holds, `T`, is its problem's business.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::support::text::{list, natural_order, sort_series};

#[derive(Debug, Clone)]
pub struct Suite<T> {
    pub name: String,
    /// Where it was read from, unless it is built in.
    pub path: Option<PathBuf>,
    pub weight: f64,
    pub hidden: bool,
    pub time_limit: Option<Duration>,
    pub cases: Vec<Case<T>>,
}

#[derive(Debug, Clone)]
pub struct Case<T> {
    /// `suite/name`, or else the case's path in its package.
    pub id: Arc<str>,
    pub suite: Arc<str>,
    pub content: T,
}

impl<T> Case<T> {
    /// A case of the suite that its id starts with.
    pub fn with_id(id: &str, content: T) -> Self {
        Self { id: id.into(), suite: split_id(id).0.into(), content }
    }
}

impl<T> Suite<T> {
    pub fn new(name: &str, cases: Vec<Case<T>>) -> Self {
        Self { name: name.to_owned(), path: None, weight: 1.0, hidden: false, time_limit: None, cases }
    }
}

impl<T> Deref for Case<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.content
    }
}

/// The suite and the name in the id of a case whose suite is named by a file, and so has no slash.
pub fn split_id(id: &str) -> (&str, &str) {
    id.split_once('/').unwrap_or(("", id))
}

/// Puts cases and numbered suites in the order in which people read their names.
pub fn sort_by_name<T>(suites: &mut [Suite<T>]) {
    sort_series(suites, |suite| &suite.name);
    suites.iter_mut().for_each(|suite| suite.cases.sort_by(|one, other| natural_order(&one.id, &other.id)));
}

/// Keeps the cases whose id contains any of `filters`. An empty selection is an error.
pub fn filter<T>(mut suites: Vec<Suite<T>>, filters: &[String]) -> Result<Vec<Suite<T>>> {
    let filters: Vec<String> = filters.iter().map(|filter| filter.to_lowercase()).collect();
    let is_wanted = |case: &Case<T>| {
        filters.is_empty() || filters.iter().any(|text| case.id.to_lowercase().contains(text))
    };
    let names = list(suites.iter().map(|suite| &suite.name));
    suites.iter_mut().for_each(|suite| suite.cases.retain(is_wanted));
    suites.retain(|suite| !suite.cases.is_empty());
    ensure!(
        !suites.is_empty() || filters.is_empty(),
        "no case in {names} matches --filter {}",
        list(&filters)
    );
    ensure!(!suites.is_empty(), "there are no cases in {names}");
    Ok(suites)
}

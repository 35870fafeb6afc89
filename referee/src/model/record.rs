//! One solver on one case: the verdict, its evidence and what the run cost.

use std::sync::Arc;
use std::time::Duration;

use super::{Case, CaseData, Evidence, Millis, Usage, Verdict, split_id};

/// What a problem makes of one run. Only that problem understands the evidence.
#[derive(Debug)]
pub struct Judgement<E> {
    pub verdict: Verdict,
    /// Why the verdict is not `accepted`.
    pub message: String,
    /// The case's points, in a problem that gives them.
    pub score: Option<f64>,
    /// What the scorer said of the case.
    pub data: CaseData,
    pub evidence: E,
}

#[derive(Debug, Clone)]
pub struct Record {
    pub solver: Arc<str>,
    pub case: Arc<str>,
    pub suite: Arc<str>,
    pub verdict: Verdict,
    pub message: String,
    pub score: Option<f64>,
    pub data: CaseData,
    pub evidence: Evidence,
    pub wall_ms: Option<Millis>,
    pub cpu_ms: Option<Millis>,
    pub peak_kib: Option<u64>,
    /// The end of the solver's stderr.
    pub stderr: String,
}

impl<E: Default> Judgement<E> {
    /// A verdict with no evidence.
    pub fn new(verdict: Verdict, message: impl ToString) -> Self {
        Self::with(verdict, message, E::default())
    }

    pub fn with(verdict: Verdict, message: impl ToString, evidence: E) -> Self {
        Self { verdict, message: message.to_string(), score: None, data: CaseData::new(), evidence }
    }
}

impl Record {
    /// A record with no usage yet.
    pub fn new(solver: &Arc<str>, case: &Arc<str>, judgement: Judgement<impl Into<Evidence>>) -> Self {
        Self {
            solver: solver.clone(),
            case: case.clone(),
            suite: split_id(case).0.into(),
            verdict: judgement.verdict,
            message: judgement.message,
            score: judgement.score,
            data: judgement.data,
            evidence: judgement.evidence.into(),
            wall_ms: None,
            cpu_ms: None,
            peak_kib: None,
            stderr: String::new(),
        }
    }

    /// As [`Record::new`], in the case's own suite.
    pub fn of<T>(solver: &Arc<str>, case: &Case<T>, judgement: Judgement<impl Into<Evidence>>) -> Self {
        Self { suite: case.suite.clone(), ..Self::new(solver, &case.id, judgement) }
    }

    /// A verdict that has no run and no evidence behind it.
    pub fn unjudged<T>(solver: &Arc<str>, case: &Case<T>, verdict: Verdict, why: impl ToString) -> Self {
        Self::of(solver, case, Judgement::with(verdict, why, Evidence::None))
    }

    pub fn with_usage(self, usage: Usage) -> Self {
        // Cut to what is saved, so that a report made later shows the same figures.
        let millis = |time: Duration| Some(Millis(Duration::from_micros(time.as_micros() as u64)));
        Self {
            wall_ms: millis(usage.wall),
            cpu_ms: millis(usage.cpu),
            peak_kib: Some(usage.peak_kib),
            ..self
        }
    }

    pub fn usage(&self) -> Option<Usage> {
        Some(Usage { wall: self.wall_ms?.0, cpu: self.cpu_ms?.0, peak_kib: self.peak_kib? })
    }

    pub fn suite(&self) -> &str {
        &self.suite
    }

    /// The case's id, less its suite.
    pub fn case_name(&self) -> &str {
        let name = self.case.strip_prefix(self.suite()).and_then(|rest| rest.strip_prefix('/'));
        name.unwrap_or(&self.case)
    }
}

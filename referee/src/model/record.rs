//! One solver on one case: the verdict, its evidence and what the run cost.

use std::sync::Arc;
use std::time::Duration;

use super::{Millis, Opaque, Payload, Usage, Verdict, split_id};

/// What a problem makes of one run. Only that problem understands the evidence.
#[derive(Debug)]
pub struct Judgement<E> {
    pub verdict: Verdict,
    /// Why the verdict is not `accepted`.
    pub message: String,
    pub evidence: E,
}

#[derive(Debug, Clone)]
pub struct Record {
    pub solver: Arc<str>,
    pub case: Arc<str>,
    pub verdict: Verdict,
    pub message: String,
    pub evidence: Opaque,
    pub wall_ms: Option<Millis>,
    pub cpu_ms: Option<Millis>,
    pub peak_kib: Option<u64>,
    /// The end of the solver's stderr.
    pub stderr: String,
}

impl<E: Default> Judgement<E> {
    /// A verdict with no evidence.
    pub fn new(verdict: Verdict, message: impl ToString) -> Self {
        Self { verdict, message: message.to_string(), evidence: E::default() }
    }
}

impl Record {
    /// A record with no usage yet.
    pub fn new(solver: &Arc<str>, case: &Arc<str>, judgement: Judgement<impl Payload>) -> Self {
        Self {
            solver: solver.clone(),
            case: case.clone(),
            verdict: judgement.verdict,
            message: judgement.message,
            evidence: Opaque::new(judgement.evidence),
            wall_ms: None,
            cpu_ms: None,
            peak_kib: None,
            stderr: String::new(),
        }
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
        split_id(&self.case).0
    }
}

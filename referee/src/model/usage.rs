//! What one run cost.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_kib: u64,
}
/// A time, written in milliseconds to the microsecond.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
#[schemars(with = "f64")]
pub struct Millis(pub Duration);

impl Millis {
    pub fn as_f64(self) -> f64 {
        self.0.as_micros() as f64 / 1000.0
    }
}

impl Serialize for Millis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.as_f64())
    }
}

impl<'de> Deserialize<'de> for Millis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let milliseconds = f64::deserialize(deserializer)?;
        if !(0.0..1e12).contains(&milliseconds) {
            return Err(serde::de::Error::custom(format!("{milliseconds} ms is not a possible time")));
        }
        Ok(Self(Duration::from_micros((milliseconds * 1000.0).round() as u64)))
    }
}

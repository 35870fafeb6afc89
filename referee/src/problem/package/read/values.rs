//! Forms of value that several of a package's YAML files share.

use anyhow::{Result, bail};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::support::text::list;

/// A list, or one text that is split at its spaces.
#[derive(Debug, Clone, Default)]
pub struct Words(pub Vec<String>);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words = match Value::deserialize(deserializer)? {
            Value::Null => Some(Vec::new()),
            Value::Array(items) => items.iter().map(plain_text).collect(),
            one => plain_text(&one).map(|text| text.split_whitespace().map(str::to_owned).collect()),
        };
        words.map(Self).ok_or_else(|| D::Error::custom("expected words, or a list of them"))
    }
}

impl Words {
    pub fn in_lower_case(&self) -> Vec<String> {
        self.0.iter().map(|word| word.to_lowercase()).collect()
    }
}

/// A single value as text.
pub fn plain_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// Many keys do not bear on judging. They are still checked, since a misspelt one might.
pub fn check_keys(mapping: &Value, known: &str) -> Result<()> {
    let mut keys = mapping.as_object().into_iter().flat_map(|mapping| mapping.keys());
    match keys.find(|key| !known.split(' ').any(|own| own == *key)) {
        Some(key) => bail!("unknown key {key:?}, expected one of {}", list(known.split(' '))),
        None => Ok(()),
    }
}

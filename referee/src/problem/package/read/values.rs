//! Forms of value that several of a package's YAML files share.

use std::fmt;

use anyhow::{Result, bail};
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::support::text::list;

/// A list, or one text that is split at its spaces.
#[derive(Debug, Clone, Default)]
pub struct WordList(pub Vec<String>);

impl<'de> Deserialize<'de> for WordList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for WordList {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("words, or a list of them")
    }

    /// Each item stays as it was typed, so that `1.50` does not become `1.5`.
    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(word) = items.next_element()? {
            self.0.push(word);
        }
        Ok(self)
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.split_whitespace().map(str::to_owned).collect()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(vec![number.to_string()]))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self, E> {
        Ok(Self(vec![number.to_string()]))
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }
}

impl WordList {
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

//! The only module that calls serde_yaml, with the limits that keep hostile documents cheap.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use bytesize::ByteSize;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::text::list;

/// The parser holds about 30 times a document's size in memory.
pub const LARGEST_DOCUMENT: ByteSize = ByteSize::mib(4);

/// The parser takes time in proportion to the depth for every token.
const DEEPEST_NESTING: usize = 64;

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    ensure!(text.len() as u64 <= LARGEST_DOCUMENT.as_u64(), "over {LARGEST_DOCUMENT} of YAML in one piece");
    check_depth(text)?;
    // Text copied from a web page has these in place of spaces.
    let text = &text.replace('\u{a0}', " ");
    serde_yaml::from_str(text).map_err(|error| anyhow!(explain(&error, text)))
}

fn explain(error: &serde_yaml::Error, text: &str) -> String {
    let mut message = error.to_string();
    if let Some((start, rest)) = message.split_once(", expected one of `")
        && let Some((keys, end)) = rest.rsplit_once('`')
    {
        // Keys have aliases in other letter cases, which need no listing.
        let usual = keys.split("`, `").filter(|key| !key.contains(|c: char| c.is_uppercase() || c == '-'));
        message = format!("{start}, expected one of {}{end}", list(usual));
    }
    let Some(number) = error.location().map(|place| place.line()) else { return message };
    if !message.contains(" at line ") {
        message += &format!(" at line {number}");
    }
    let line = text.lines().nth(number.saturating_sub(1)).unwrap_or_default();
    if line.trim_start_matches(' ').starts_with('\t') {
        message += " (YAML is indented with spaces, not tabs)";
    } else if text.contains('\0') {
        message += " (save it as UTF-8)";
    } else if message.split('`').nth(1).is_some_and(|key| key.contains(':')) {
        message += " (a colon needs a space after it)";
    }
    message
}

/// `text` as a YAML scalar, quoted if it has to be.
pub fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && text.chars().all(|character| character.is_alphanumeric() || "-_.".contains(character))
        && matches!(serde_yaml::from_str(text), Ok(serde_yaml::Value::String(_)));
    let escaped = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if character.is_alphanumeric() || matches!(character, ' '..='~') => character.to_string(),
        _ => format!("\\U{:08x}", u32::from(character)),
    };
    if is_plain { text.to_owned() } else { format!("\"{}\"", text.chars().map(escaped).collect::<String>()) }
}

/// Counts lists that open on one line, and the brackets that the parser will take for brackets:
/// not those in quotes, comments or plain text.
fn check_depth(text: &str) -> Result<()> {
    let mut depth = 0usize;
    for (number, line) in (1..).zip(text.lines()) {
        let (mut quote, mut is_escaped, mut starts_value, mut previous) = (None, false, true, b' ');
        let blocks = line.split_ascii_whitespace().take_while(|word| matches!(*word, "-" | "?" | ":"));
        ensure!(
            blocks.count() <= DEEPEST_NESTING,
            "lists nest more than {DEEPEST_NESTING} deep at line {number}"
        );
        let has_anchor_or_tag = line.contains(['&', '!']);
        for byte in line.bytes() {
            match (quote, byte) {
                (Some(b'"'), _) if is_escaped || byte == b'\\' => is_escaped = !is_escaped,
                (Some(open), _) => quote = quote.filter(|_| byte != open),
                (None, b'#') if previous.is_ascii_whitespace() => break,
                (None, b'"' | b'\'') if starts_value || previous == byte => quote = Some(byte),
                (None, b'[' | b'{') if starts_value || depth > 0 => depth += 1,
                (None, b']' | b'}') => depth = depth.saturating_sub(1),
                _ => {}
            }
            if !byte.is_ascii_whitespace() {
                starts_value = b":-?".contains(&byte) || depth > 0 && b"[{,".contains(&byte);
            }
            // An anchor or a tag may stand before a value.
            starts_value |= has_anchor_or_tag && depth == 0 && byte.is_ascii_whitespace();
            previous = byte;
            ensure!(
                depth <= DEEPEST_NESTING,
                "brackets nest more than {DEEPEST_NESTING} deep at line {number}"
            );
        }
        ensure!(quote.is_none() || depth == 0, "a quote inside brackets is not closed at line {number}");
    }
    Ok(())
}

/// A value read by its `FromStr`, whether or not it was quoted. An error carries the value's own line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scalar<T>(pub T);

/// The schema asks for the plain form, though the reader forgives quotes.
impl<T: JsonSchema> JsonSchema for Scalar<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Scalar<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor(PhantomData)).map(Self)
    }
}

impl<T: Display> Serialize for Scalar<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

struct ScalarVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for ScalarVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a single value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.trim().parse().map_err(E::custom)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<T, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<T, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<T, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<T, E> {
        self.visit_str(&value.to_string())
    }
}

/// A whole number from 0 up.
#[derive(Debug, Clone, Copy, PartialEq, JsonSchema)]
#[schemars(inline)]
pub struct Count(pub usize);

impl FromStr for Count {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Self).map_err(|_| format!("{text:?} is not a whole number from 0 up"))
    }
}

/// A finite number from 0 up.
#[derive(Debug, Clone, Copy, PartialEq, JsonSchema)]
#[schemars(inline, extend("minimum" = 0))]
pub struct Amount(pub f64);

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.parse().ok().filter(|number| (0.0..=1e9).contains(number));
        number
            .map(Self)
            .ok_or_else(|| format!("{text:?} is not a number from 0 to a billion, such as 2 or 0.5"))
    }
}

/// A truth value, in any of the words that people use for one.
#[derive(Debug, Clone, Copy, PartialEq, JsonSchema)]
#[schemars(inline)]
pub struct Switch(pub bool);

impl FromStr for Switch {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(Self(true)),
            "false" | "no" | "off" => Ok(Self(false)),
            _ => Err(format!("{text:?} is not on or off, true or false, yes or no")),
        }
    }
}

/// A mapping in the order that it was written, with no key twice.
#[derive(Debug, Clone, JsonSchema)]
#[schemars(inline, with = "std::collections::BTreeMap<String, V>")]
pub struct Entries<V>(pub Vec<(String, V)>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for Entries<V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("lines of the form `name: value`")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        const MOST_ENTRIES: usize = 200;
        while let Some((key, value)) = map.next_entry::<String, V>()? {
            if self.0.iter().any(|(earlier, _)| *earlier == key) {
                return Err(de::Error::custom(format!("{key:?} is given twice")));
            }
            if self.0.len() == MOST_ENTRIES {
                return Err(de::Error::custom(format!("more than {MOST_ENTRIES} entries")));
            }
            self.0.push((key, value));
        }
        Ok(self)
    }
}

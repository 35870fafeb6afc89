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
    // Text copied from a web page has these in place of spaces.
    let text = &text.replace('\u{a0}', " ");
    check_depth(text)?;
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

/// Refuses deep nesting in one quick pass, before the parser sees it.
fn check_depth(text: &str) -> Result<()> {
    let mut nesting = Nesting::default();
    for (number, line) in (1..).zip(text.lines()) {
        // The parser ends a line at each of these too.
        for line in line.split(['\r', '\u{85}', '\u{2028}', '\u{2029}']) {
            nesting
                .read(line)
                .map_err(|what| anyhow!("{what} nest more than {DEEPEST_NESTING} deep at line {number}"))?;
        }
    }
    Ok(())
}

/// Splits text into tokens as the parser does, so that a bracket or quote inside a scalar counts for nothing.
#[derive(Default)]
struct Nesting {
    brackets: usize,
    /// The column of each open list or mapping that has no brackets.
    indents: Vec<usize>,
    /// A scalar that has begun. Each style can go on over several lines.
    scalar: Option<Style>,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    Quoted(u8),
    /// The indented lines after `|` or `>`.
    Block,
}

impl Nesting {
    /// The error names what nests too deep.
    fn read(&mut self, line: &str) -> Result<(), &'static str> {
        let line = line.strip_prefix('\u{feff}').map_or(Cow::from(line), |rest| format!(" {rest}").into());
        let line = line.as_bytes();
        let Some(mut at) = line.iter().position(|byte| !b" \t".contains(byte)) else { return Ok(()) };
        if (line.starts_with(b"---") || line.starts_with(b"...")) && is_blank(line, 3) {
            (*self, at) = (Self::default(), 3);
        }
        let parent = self.indents.last().copied();
        self.scalar = self.scalar.filter(|style| match style {
            Style::Plain => self.brackets > 0 || Some(at) > parent,
            Style::Quoted(_) => true,
            Style::Block => at > parent.unwrap_or(0),
        });
        let mut key_column = None;
        while at < line.len() {
            at += match self.scalar {
                Some(style) => self.read_scalar(style, line, at),
                None if is_blank(line, at) => 1,
                None if line[at] == b'#' => break,
                None => self.read_token(line, at, &mut key_column),
            };
            if self.brackets > DEEPEST_NESTING {
                return Err("brackets");
            }
            if self.indents.len() > DEEPEST_NESTING {
                return Err("lists");
            }
        }
        Ok(())
    }

    /// Reads on inside a scalar, and returns the number of bytes used.
    fn read_scalar(&mut self, style: Style, line: &[u8], at: usize) -> usize {
        let (has_ended, length) = match (style, line[at]) {
            (Style::Quoted(b'"'), b'\\') => (false, 2),
            // A doubled quote ends the scalar and starts another, which nests no differently.
            (Style::Quoted(quote), byte) => (byte == quote, 1),
            (Style::Plain, b':') if is_blank(line, at + 1) => (true, 0),
            (Style::Plain, b'#') if at == 0 || is_blank(line, at - 1) => (true, 0),
            (Style::Plain, b',' | b'[' | b']' | b'{' | b'}') if self.brackets > 0 => (true, 0),
            _ => (false, 1),
        };
        self.scalar.take_if(|_| has_ended);
        length
    }

    /// Reads the start of a token, and returns the number of bytes used.
    fn read_token(&mut self, line: &[u8], at: usize, key_column: &mut Option<usize>) -> usize {
        let in_brackets = self.brackets > 0;
        if !in_brackets {
            while self.indents.pop_if(|indent| *indent > at).is_some() {}
            if b"-?:".contains(&line[at]) && is_blank(line, at + 1) {
                let column = key_column.take().unwrap_or(at);
                if Some(&column) > self.indents.last() {
                    self.indents.push(column);
                }
                return 1;
            }
            key_column.get_or_insert(at);
        }
        let length_while =
            |goes_on: fn(&u8) -> bool| 1 + line[at + 1..].iter().take_while(|&byte| goes_on(byte)).count();
        match line[at] {
            b'[' | b'{' => self.brackets += 1,
            b']' | b'}' => self.brackets = self.brackets.saturating_sub(1),
            b',' | b'?' | b':' if in_brackets => {}
            b'&' | b'*' => return length_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)),
            b'!' if line.get(at + 1) == Some(&b'<') => return length_while(|&byte| byte != b'>') + 1,
            b'!' => return length_while(|byte| !b" \t,".contains(byte)),
            quote @ (b'"' | b'\'') => self.scalar = Some(Style::Quoted(quote)),
            b'|' | b'>' if !in_brackets => self.scalar = Some(Style::Block),
            _ => self.scalar = Some(Style::Plain),
        }
        1
    }
}

fn is_blank(line: &[u8], at: usize) -> bool {
    matches!(line.get(at), None | Some(b' ' | b'\t'))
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

#[cfg(test)]
mod tests {
    use serde_yaml::Value;

    use super::*;

    #[test]
    fn punctuation_inside_a_scalar_is_only_text() {
        let brackets = "[".repeat(100);
        for text in [
            "{name: rock-'n-roll, x: 1}",
            "{name: a:'b, x: what?\"c, y: a - 'b, z: d''e}",
            "{name: rock\n  'n roll}",
            "{name: 'two\n  lines'}",
            &format!("name: a-{brackets}"),
            &format!("name: wow! {brackets}"),
            &format!("name: a\n  {brackets}"),
            &format!("name: |\n  {brackets}\n  {}", "- ".repeat(100)),
        ] {
            assert_eq!(parse::<Value>(text).ok(), Some(serde_yaml::from_str(text).unwrap()), "{text}");
        }
    }

    #[test]
    fn deep_nesting_is_refused_whatever_comes_before_it() {
        for start in ["", "--- ", "\u{feff}", "a:\u{a0}", "a: !t &b ", "# a\r", "[a-'b, ", "a: |\n ['\nb: "] {
            for level in ["[", "{a: ", "[\n", "[']',", "[a-',", "[ #]\n", "[!<]> a,"] {
                let error = parse::<Value>(&format!("{start}{}", level.repeat(1000))).unwrap_err();
                assert!(error.to_string().contains("nest more than 64 deep"), "{start:?} {level:?}: {error}");
            }
        }
    }

    fn depth(value: &Value) -> usize {
        match value {
            Value::Sequence(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
            Value::Mapping(map) => 1 + map.keys().chain(map.values()).map(depth).max().unwrap_or(0),
            Value::Tagged(tagged) => depth(&tagged.value),
            _ => 0,
        }
    }

    #[test]
    fn a_document_is_refused_only_and_always_when_the_parser_finds_it_deep() {
        let pieces: Vec<_> =
            "a~a~a: ~: ~- ~? ~-~:~?~'~\"~\\~ ~\n~\n ~\n  ~\r~[~]~{~}~,~#~ #~|~>~&a ~!t ~--- ~é"
                .split('~')
                .collect();
        let deep = "[".repeat(70) + &"]".repeat(70);
        let mut random = fastrand::Rng::with_seed(1);
        let mut seen = [0, 0];
        for _ in 0..30_000 {
            let mut parts: Vec<_> =
                (0..random.usize(1..9)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            parts.insert(random.usize(..=parts.len()), &deep);
            let text = parts.concat();
            let Ok(value) = serde_yaml::from_str(&text) else { continue };
            let is_deep = depth(&value) > DEEPEST_NESTING;
            assert_eq!(check_depth(&text).is_err(), is_deep, "{text:?}");
            seen[usize::from(is_deep)] += 1;
        }
        assert!(seen.iter().all(|&count| count > 500), "{seen:?}");
    }
}

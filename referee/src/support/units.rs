//! Times and sizes, as users type them and as reports show them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;
use schemars::JsonSchema;

/// A length of time above zero, such as `2s` or `500ms`.
#[derive(Debug, Clone, Copy, PartialEq, JsonSchema)]
#[schemars(inline, with = "String")]
pub struct TimeSpan(pub Duration);

impl FromStr for TimeSpan {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const LONGEST: Duration = Duration::from_secs(7 * 24 * 60 * 60);
        // `M` alone would mean months.
        match humantime::parse_duration(&text.trim().to_lowercase()) {
            Ok(time) if time.is_zero() || time > LONGEST => {
                Err(format!("{text:?} must be above zero and at most a week"))
            }
            Ok(time) => Ok(Self(time)),
            Err(_) => Err(format!("{text:?} is not a time with a unit, such as 2s or 500ms")),
        }
    }
}

/// An amount of memory in bytes, typed as `768MiB` or `1GB`.
#[derive(Debug, Clone, Copy, PartialEq, JsonSchema)]
#[schemars(inline, with = "String")]
pub struct MemorySize(pub u64);

impl FromStr for MemorySize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().parse::<ByteSize>() {
            Ok(size) if size >= ByteSize::mb(1) => Ok(Self(size.as_u64())),
            _ => Err(format!("{text:?} is not a size of 1MB or more with a unit, such as 768MiB")),
        }
    }
}

/// A relative amount from 0 up, where 0.1 is typed as `10%`.
#[derive(Debug, Clone, Copy, PartialEq, JsonSchema)]
#[schemars(inline, with = "String")]
pub struct Percentage(pub f64);

/// What a flag makes of a number without a percent sign.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bare {
    /// 2 could mean 2% or twice.
    Refused,
    /// A share of a whole: 0.5 and 50 are both a half.
    Share,
    /// A share of a whole, where 0.55 is refused because it could mean 55% or 0.55%.
    Percent,
}

/// A half goes up even where arithmetic has left it a hair short, as with 11.775 × 100.
pub fn round_half_up(number: f64) -> f64 {
    ((number * 1e6).round() / 1e6).round()
}

impl Percentage {
    /// To two decimals, as a score out of 100 is.
    pub fn rounded(share: f64) -> Self {
        Self(round_half_up(share * 1e4) / 1e4)
    }

    pub fn parser(bare: Bare) -> impl Fn(&str) -> Result<Self, String> + Clone {
        move |text| {
            let signed = text.trim().strip_suffix('%');
            let percent = signed.unwrap_or(text).trim().parse::<f64>().unwrap_or(f64::NAN);
            let could_be_fraction = signed.is_none() && 0.0 < percent && percent <= 1.0;
            match bare {
                Bare::Refused if signed.is_some() && (0.0..=1e6).contains(&percent) => {
                    Ok(Self(percent / 100.0))
                }
                Bare::Refused => Err(format!("{text:?} is not a percentage with its sign, such as 10%")),
                Bare::Share if could_be_fraction => Ok(Self(percent)),
                Bare::Percent if could_be_fraction => {
                    Err("write a percentage with its sign, as in 55%".to_owned())
                }
                _ if (0.0..=100.0).contains(&percent) => Ok(Self(percent / 100.0)),
                _ => Err(format!("{text:?} is not a share from 0% to 100%")),
            }
        }
    }
}

impl FromStr for Percentage {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parser(Bare::Refused)(text)
    }
}

impl fmt::Display for Percentage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}%", (self.0 * 1e6).round() / 1e4)
    }
}

/// A range of whole numbers with both ends included, typed as `5` or `4-8`.
#[derive(Debug, Clone, Copy, PartialEq, JsonSchema)]
#[schemars(inline, with = "String", extend("type" = ["string", "integer"]))]
pub struct Span {
    pub least: usize,
    pub most: usize,
}

impl Span {
    pub fn range(self) -> RangeInclusive<usize> {
        self.least..=self.most
    }
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (least, most) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
        match (least.trim().parse(), most.trim().parse()) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self { least, most }),
            _ => Err(format!("{text:?} is not a number or a rising range, such as 5 or 4-8")),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.least == self.most { self.least.fmt(f) } else { write!(f, "{}-{}", self.least, self.most) }
    }
}

/// Three significant figures, in milliseconds or seconds.
pub fn time(time: Duration) -> String {
    let milliseconds = time.as_secs_f64() * 1000.0;
    let (value, unit) =
        if milliseconds < 999.5 { (milliseconds, "ms") } else { (milliseconds / 1000.0, "s") };
    let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
    format!("{value:.decimals$} {unit}")
}

pub fn memory(kib: u64) -> String {
    let mib = kib as f64 / 1024.0;
    format!("{mib:.decimals$} MiB", decimals = usize::from(mib < 99.95))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_show_three_figures() {
        let shown = [610, 12_340, 999_600, 61_000_000].map(|micros| time(Duration::from_micros(micros)));
        assert_eq!(shown, ["0.61 ms", "12.3 ms", "1.00 s", "61.0 s"]);
    }

    #[test]
    fn a_percentage_without_its_sign_is_read_only_where_it_has_one_meaning() {
        let read = |bare| {
            ["55 %", "55", "0.55", "150%"].map(|text| Percentage::parser(bare)(text).ok().map(|read| read.0))
        };
        assert_eq!(read(Bare::Refused), [Some(0.55), None, None, Some(1.5)]);
        assert_eq!(read(Bare::Share), [Some(0.55), Some(0.55), Some(0.55), None]);
        assert_eq!(read(Bare::Percent), [Some(0.55), Some(0.55), None, None]);
    }

    #[test]
    fn a_number_without_a_unit_is_refused() {
        assert!("2".parse::<TimeSpan>().is_err());
        assert!("768".parse::<MemorySize>().is_err());
        assert_eq!("1.5 S".parse(), Ok(TimeSpan(Duration::from_millis(1500))));
        assert_eq!("768 mib".parse(), Ok(MemorySize(768 << 20)));
    }
}

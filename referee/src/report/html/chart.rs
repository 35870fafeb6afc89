//! Charts in SVG: lines, and estimates with their intervals.
//! Places are percentages, so that a chart fills any width while its text keeps its size.

use std::fmt;

use askama::Template;

#[derive(Template)]
#[template(path = "lines.html")]
pub struct LineChart {
    pub title: String,
    pub subtitle: String,
    pub x_label: &'static str,
    pub x_ticks: Vec<Tick>,
    pub y_ticks: Vec<Tick>,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub name: String,
    pub remark: String,
    pub points: Vec<Point>,
}

pub struct Point {
    pub x: Place,
    pub y: Place,
    pub label: String,
}

#[derive(Template)]
#[template(path = "intervals.html")]
pub struct IntervalChart {
    pub title: &'static str,
    pub subtitle: String,
    /// Where there is no difference.
    pub par: Tick,
    pub limit: Option<Tick>,
    pub rows: Vec<IntervalRow>,
}

pub struct IntervalRow {
    pub name: String,
    pub estimate: Tick,
    pub ends: Option<[Place; 2]>,
    pub range: String,
}

pub struct Tick {
    pub place: Place,
    pub label: String,
}

/// From 0 to 1 along an axis.
#[derive(Clone, Copy)]
pub struct Place(f64);

pub struct Axis {
    least: f64,
    most: f64,
}

impl Axis {
    /// Reaches a little beyond the finite ones of `values`, and spans at least `least_span`.
    /// Towards an infinite one it reaches much further, so that an open interval never looks short.
    pub fn covering(values: impl IntoIterator<Item = f64>, least_span: f64) -> Self {
        let (finite, infinite): (Vec<f64>, Vec<f64>) =
            values.into_iter().partition(|value| value.is_finite());
        let (least, most) = finite
            .iter()
            .fold((f64::MAX, f64::MIN), |(least, most), value| (value.min(least), value.max(most)));
        let span = (most - least).max(least_span);
        let reach = |end: f64| span * if infinite.contains(&end) { 1.0 } else { 0.55 };
        let middle = least.midpoint(most);
        Self { least: middle - reach(f64::NEG_INFINITY), most: middle + reach(f64::INFINITY) }
    }

    /// For the vertical, since SVG counts downwards.
    pub fn reversed(self) -> Self {
        Self { least: self.most, most: self.least }
    }

    /// What is off the axis goes to its end.
    pub fn place(&self, value: f64) -> Place {
        Place(((value - self.least) / (self.most - self.least)).clamp(0.0, 1.0))
    }

    pub fn tick(&self, value: f64, label: impl ToString) -> Tick {
        Tick { place: self.place(value), label: label.to_string() }
    }

    /// From three to eight round numbers that it covers, evenly apart.
    pub fn even_steps(&self) -> impl Iterator<Item = f64> {
        let (least, most) = (self.least.min(self.most), self.least.max(self.most));
        let unit = 10f64.powf(((most - least) / 8.0).log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * unit);
        let step = steps.into_iter().find(|step| (most - least) / step <= 8.0).unwrap_or(10.0 * unit);
        ((least / step).ceil() as i32..=(most / step).floor() as i32)
            .map(move |place| f64::from(place) * step)
    }

    /// On an axis of logarithms to base 10: the round numbers that it covers.
    pub fn round_numbers(&self) -> impl Iterator<Item = f64> {
        let (least, most) = (self.least.min(self.most), self.least.max(self.most));
        let digits: &[f64] = if most - least > 3.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
        (least.floor() as i32..=most.ceil() as i32)
            .flat_map(move |power| digits.iter().map(move |digit| digit * 10f64.powi(power)))
            .filter(move |number| (least..=most).contains(&number.log10()))
    }
}

impl LineChart {
    /// However many lines there are, their hues are as far apart as they can be.
    fn colour(&self, line: &usize) -> String {
        const BLUE: f64 = 260.0;
        format!("oklch(0.54 0.17 {:.2})", (BLUE + 360.0 * *line as f64 / self.lines.len() as f64) % 360.0)
    }

    /// Among many lines, neighbours are close in hue, and so differ in this too.
    fn dashes(&self, line: &usize) -> &'static str {
        const MOST_SOLID_LINES: usize = 5;
        match line % 3 {
            _ if self.lines.len() <= MOST_SOLID_LINES => "none",
            // The hues are a circle, so the last line is the first one's neighbour.
            0 if line + 1 == self.lines.len() => "9 3 2 3",
            pattern => ["none", "8 4", "2 3"][pattern],
        }
    }
}

impl Line {
    /// Whether numbered markers would hide each other, so that only the last point has one.
    fn is_crowded(&self) -> bool {
        self.points.len() > 30
    }
}

impl Place {
    fn is_on_axis(&self) -> bool {
        0.0 < self.0 && self.0 < 1.0
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.2}%", self.0 * 100.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_centres_a_lone_value_and_puts_infinity_at_its_end() {
        let axis = Axis::covering([3.0], 1.0);
        let places = [f64::NEG_INFINITY, 3.0, f64::INFINITY].map(|value| axis.place(value).to_string());
        assert_eq!(places, ["0.00%", "50.00%", "100.00%"]);
    }

    #[test]
    fn a_log_axis_has_fewer_ticks_to_a_decade_when_it_spans_many() {
        let ticks =
            |most: f64| Axis::covering([0.0, most], 1.0).reversed().round_numbers().collect::<Vec<_>>();
        assert_eq!(ticks(1.0), [1.0, 2.0, 5.0, 10.0]);
        assert_eq!(ticks(4.0), [1.0, 10.0, 100.0, 1000.0, 10_000.0]);
    }
}

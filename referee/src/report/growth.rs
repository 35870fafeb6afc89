//! Time against the size of a case: the problem's own measure of size, or else the length of the input.

use bytesize::ByteSize;

use super::bench::{amount, factor};
use super::document::{Column, Table};
use super::{Scale, View};
use crate::store::bench::{Bench, Growth};

pub struct Growths {
    /// Time grows by a factor for each unit of this. Without it, time grows with a power of the input's length.
    pub scale: Option<Scale>,
    /// In the order of the timings.
    pub each: Vec<Growth>,
}

impl Growths {
    pub fn of(view: &View, bench: &Bench) -> Option<Self> {
        let scale = view.presenter.scale();
        let sizes: Vec<usize> = match &scale {
            Some(scale) => bench.timed_cases(view.results).map(scale.of).collect(),
            None => bench.input_sizes()?,
        };
        let each = bench.timings.iter().map(|timing| timing.growth(&sizes, bench.method.clock)).collect();
        Some(Self { scale, each })
    }

    pub fn sizes(&self) -> impl Iterator<Item = usize> + Clone {
        self.each.iter().take(1).flat_map(|growth| growth.by_size.keys().copied())
    }

    pub fn show(&self, size: usize) -> String {
        if self.scale.is_some() { size.to_string() } else { ByteSize(size as u64).to_string() }
    }

    /// The fitted figure, as the table shows it.
    pub fn trend(&self, growth: &Growth) -> Option<String> {
        match self.scale {
            Some(_) => growth.per_unit().map(factor),
            None => Some(growth.exponent().map_or("flat".to_owned(), |exponent| format!("{exponent:.1}"))),
        }
    }

    pub fn table(&self, bench: &Bench) -> Option<Table> {
        let (header, trend) = match &self.scale {
            Some(scale) => (scale.header, format!("per {}", scale.unit)),
            None => ("Input size", "exponent".to_owned()),
        };
        let trends = self.each.iter().map(|growth| self.trend(growth));
        let last: Vec<String> = [Some(trend)].into_iter().chain(trends).collect::<Option<_>>()?;
        let row = |size: usize| {
            let times = self.each.iter().filter_map(|growth| growth.by_size.get(&size));
            [self.show(size)].into_iter().chain(times.map(|&time| amount(bench.method.clock, time))).collect()
        };
        let names = bench.timings.iter().map(|timing| Column::figures(&timing.solver).wrapping());
        let columns = [Column::text(header)].into_iter().chain(names);
        Some(Table::new("Growth", columns, self.sizes().map(row).chain([last])))
    }
}

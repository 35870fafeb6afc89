//! A table as a platform or a spreadsheet saved it, which can be written back in the same way.
//! Cells stay bytes, so that text in any encoding comes back as it was.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use csv::{ByteRecord, QuoteStyle, Terminator};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

pub const DELIMITERS: [u8; 3] = *b",;\t";

#[derive(Clone)]
pub struct Sheet {
    /// What stands above the header, such as a title.
    above: Vec<ByteRecord>,
    /// The header, and then the others.
    rows: Vec<ByteRecord>,
    pub delimiter: u8,
    /// The encoding that a byte-order mark named.
    marked: Option<&'static Encoding>,
    /// Excel's `sep=;` line, if there was one.
    preamble: Vec<u8>,
    has_crlf: bool,
    quotes_all: bool,
}

impl Sheet {
    pub fn parse(file: &[u8], delimiter: u8) -> Result<Self> {
        let (marked, text) = match Encoding::for_bom(file) {
            Some((encoding, length)) if encoding == UTF_8 => (Some(UTF_8), file[length..].to_vec()),
            Some((encoding, _)) => (Some(encoding), encoding.decode(file).0.into_owned().into_bytes()),
            None => (None, file.to_vec()),
        };
        let hint =
            text.split_inclusive(|&byte| byte == b'\n').next().filter(|line| line.starts_with(b"sep="));
        let preamble = hint.unwrap_or_default().to_vec();
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).delimiter(delimiter);
        let body = &text[preamble.len()..];
        let rows = reader.from_reader(body).into_byte_records().collect::<Result<Vec<_>, _>>()?;
        let has_crlf = body.windows(2).any(|pair| pair == b"\r\n");
        let quotes_all = body.starts_with(b"\"");
        Ok(Self { above: Vec::new(), rows, delimiter, marked, preamble, has_crlf, quotes_all })
    }

    /// Takes the next row for the header. False if there is none, or none near enough to the top.
    pub fn lower_header(&mut self) -> bool {
        const MOST_ROWS_ABOVE: usize = 10;
        let can_lower = self.rows.len() > 1 && self.above.len() < MOST_ROWS_ABOVE;
        self.above.extend(can_lower.then(|| self.rows.remove(0)));
        can_lower
    }

    /// Refuses rows whose cells may have slipped into other columns, or swallowed the rows after them.
    pub fn check_shape(&self) -> Result<()> {
        let width = self.width();
        for (index, row) in self.rows.iter().enumerate() {
            let is_too_long = row.iter().skip(width).any(|cell| !cell.trim_ascii().is_empty());
            let is_cut_short =
                row.len() < width && row.iter().next_back().is_some_and(|cell| cell.contains(&b'\n'));
            ensure!(
                !is_too_long && !is_cut_short,
                "line {} has {} cells under a header of {width}: look for a missing quote",
                self.line_of(index),
                row.len()
            );
        }
        Ok(())
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, ByteRecord::len)
    }

    pub fn line_of(&self, row: usize) -> u64 {
        self.rows[row].position().map_or(0, csv::Position::line) + u64::from(!self.preamble.is_empty())
    }

    /// Without the spaces around it, and empty beyond the row's end.
    pub fn cell(&self, row: usize, column: usize) -> String {
        let bytes = self.rows.get(row).and_then(|row| row.get(column)).unwrap_or_default();
        String::from_utf8_lossy(bytes).trim().to_owned()
    }

    pub fn column(&self, header: &str) -> Option<usize> {
        (0..self.width()).find(|&column| self.cell(0, column).eq_ignore_ascii_case(header))
    }

    pub fn set(&mut self, row: usize, column: usize, text: &str) {
        let mut cells: Vec<&[u8]> = self.rows[row].iter().collect();
        cells.resize(cells.len().max(self.width()), b"");
        cells[column] = text.as_bytes();
        self.rows[row] = ByteRecord::from(cells);
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .delimiter(self.delimiter)
            .terminator(if self.has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') })
            .quote_style(if self.quotes_all { QuoteStyle::Always } else { QuoteStyle::Necessary })
            .from_writer(Vec::new());
        self.above.iter().chain(&self.rows).try_for_each(|row| writer.write_byte_record(row))?;
        let body = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        let mark = if self.marked.is_some() { "\u{feff}" } else { "" };
        let text = [mark.as_bytes(), &self.preamble, &body].concat();
        match self.marked.filter(|&encoding| encoding != UTF_8) {
            None => out.write_all(&text),
            Some(encoding) => String::from_utf8_lossy(&text).encode_utf16().try_for_each(|unit| {
                out.write_all(&if encoding == UTF_16LE { unit.to_le_bytes() } else { unit.to_be_bytes() })
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::support::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn setting_a_cell_changes_no_other(
            rows in vec(vec("[a é,;\t\"\r\n]{0,5}", 3), 1..5),
            delimiter in select(&DELIMITERS[..]),
        ) {
            let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
            writer.write_record(["a", "b", "c"]).unwrap();
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
            let mut sheet = Sheet::parse(&writer.into_inner().unwrap(), delimiter).unwrap();
            sheet.set(1, 1, "7,5");
            let mut written = Vec::new();
            sheet.write(&mut written).unwrap();

            let mut expected = rows;
            expected[0][1] = "7,5".to_owned();
            prop_assert_eq!(&Sheet::parse(&written, delimiter).unwrap().rows[1..], &expected[..]);
        }
    }
}

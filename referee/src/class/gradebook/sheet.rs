//! A table as a platform or a spreadsheet saved it, which can be written back in the same way.
//! It keeps the file's bytes and reads its rows one at a time, so rows cost no memory,
//! and text in any encoding comes back as it was.

use std::collections::HashMap;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use csv::{ByteRecord, QuoteStyle, Terminator};
use encoding_rs::{Encoding, UTF_8, UTF_16LE, WINDOWS_1252};

const DELIMITERS: [u8; 3] = *b",;\t";
const MOST_ROWS_ABOVE_HEADER: usize = 10;
/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;

pub struct Sheet {
    /// Without the byte-order mark. UTF-16 is held as UTF-8.
    text: Vec<u8>,
    /// The encoding that a byte-order mark named.
    marked: Option<&'static Encoding>,
    /// What the cells are read as.
    encoding: &'static Encoding,
    /// The length of Excel's `sep=;` line, if there is one.
    preamble: usize,
    pub delimiter: u8,
    /// The number of rows above the header, such as a title.
    above: usize,
    pub header: Vec<String>,
}

/// A row of a sheet.
pub struct Cells<'a> {
    /// Counted from the top of the file.
    pub index: usize,
    record: &'a ByteRecord,
    sheet: &'a Sheet,
}

impl Sheet {
    /// It has no header until one is found.
    pub fn new(file: &[u8]) -> Result<Self> {
        let (marked, text) = match Encoding::for_bom(file) {
            Some((encoding, length)) if encoding == UTF_8 => (Some(UTF_8), file[length..].to_vec()),
            Some((encoding, _)) => (Some(encoding), encoding.decode(file).0.into_owned().into_bytes()),
            None => (None, file.to_vec()),
        };
        let is_narrow =
            |line: &[u8]| line.iter().filter(|byte| DELIMITERS.contains(byte)).count() < MOST_COLUMNS;
        ensure!(
            text.split(|byte| b"\r\n".contains(byte)).all(is_narrow),
            "it has over {MOST_COLUMNS} columns"
        );
        let encoding = if marked.is_some() || str::from_utf8(&text).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let first_line = text.split_inclusive(|&byte| byte == b'\n').next();
        let preamble = first_line.filter(|line| line.starts_with(b"sep=")).map_or(0, <[u8]>::len);
        Ok(Self { text, marked, encoding, preamble, delimiter: b',', above: 0, header: Vec::new() })
    }

    /// Tries each row near the top as the header, with each delimiter, until `recognise` knows it.
    pub fn find_header<T>(&mut self, recognise: impl Fn(&Self) -> Option<T>) -> Option<T> {
        for delimiter in DELIMITERS {
            self.delimiter = delimiter;
            for above in 0..=MOST_ROWS_ABOVE_HEADER {
                let Some(Ok(record)) = self.reader().into_byte_records().nth(above) else { break };
                self.header = record.iter().take(MOST_COLUMNS).map(|cell| self.decode(cell)).collect();
                self.above = above;
                if let Some(found) = recognise(self) {
                    return Some(found);
                }
            }
        }
        None
    }

    pub fn column(&self, header: &str) -> Option<usize> {
        self.header.iter().position(|own| own.eq_ignore_ascii_case(header))
    }

    /// The file does not say which code page it is in, so beyond ASCII its letters may be misread.
    pub fn is_in_code_page(&self) -> bool {
        self.encoding != UTF_8
    }

    /// The first answer that `ask` gives for a row below the header.
    pub fn find_row<T>(&self, mut ask: impl FnMut(&Cells) -> Option<T>) -> Option<T> {
        let (mut reader, mut record, mut index) = (self.reader(), ByteRecord::new(), 0);
        // Bytes in memory, in rows of any length, cannot fail to be read.
        while let Ok(true) = reader.read_byte_record(&mut record) {
            if index > self.above
                && let Some(answer) = ask(&Cells { index, record: &record, sheet: self })
            {
                return Some(answer);
            }
            index += 1;
        }
        None
    }

    pub fn try_each_row(&self, mut visit: impl FnMut(&Cells) -> Result<()>) -> Result<()> {
        self.find_row(|row| visit(row).err()).map_or(Ok(()), Err)
    }

    /// Writes it with other text in some cells. `changes` has each one's column, by the index of its row.
    pub fn write(
        &self,
        changes: &HashMap<usize, Vec<(usize, String)>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (preamble, body) = self.text.split_at(self.preamble);
        let has_crlf = body.windows(2).any(|pair| pair == b"\r\n");
        let mark = if self.marked.is_some() { "\u{feff}" } else { "" };
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .delimiter(self.delimiter)
            .terminator(if has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') })
            .quote_style(if body.starts_with(b"\"") { QuoteStyle::Always } else { QuoteStyle::Necessary })
            .from_writer([mark.as_bytes(), preamble].concat());
        let (mut reader, mut record, mut index) = (self.reader(), ByteRecord::new(), 0);
        while reader.read_byte_record(&mut record)? {
            if let Some(changes) = changes.get(&index) {
                let mut cells: Vec<&[u8]> = record.iter().collect();
                cells.resize(cells.len().max(self.header.len()), b"");
                changes.iter().for_each(|(column, text)| cells[*column] = text.as_bytes());
                writer.write_record(cells)?;
            } else {
                writer.write_byte_record(&record)?;
            }
            index += 1;
        }
        let text = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        match self.marked.filter(|&encoding| encoding != UTF_8) {
            None => out.write_all(&text),
            Some(encoding) => String::from_utf8_lossy(&text).encode_utf16().try_for_each(|unit| {
                out.write_all(&if encoding == UTF_16LE { unit.to_le_bytes() } else { unit.to_be_bytes() })
            }),
        }
    }

    fn reader(&self) -> csv::Reader<&[u8]> {
        let mut builder = csv::ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(self.delimiter)
            .from_reader(&self.text[self.preamble..])
    }

    fn decode(&self, cell: &[u8]) -> String {
        self.encoding.decode_without_bom_handling(cell).0.trim().to_owned()
    }
}

impl Cells<'_> {
    /// Without the spaces around it, and empty beyond the row's end.
    pub fn get(&self, column: usize) -> String {
        self.record
            .get(column)
            .filter(|cell| !cell.is_empty())
            .map(|cell| self.sheet.decode(cell))
            .unwrap_or_default()
    }

    pub fn line(&self) -> u64 {
        self.record.position().map_or(0, csv::Position::line) + u64::from(self.sheet.preamble > 0)
    }

    /// Refuses a row whose cells may have slipped into other columns, or swallowed the rows after it.
    pub fn check_shape(&self) -> Result<()> {
        let (row, width) = (self.record, self.sheet.header.len());
        let is_too_long =
            row.len() > width && row.iter().skip(width).any(|cell| !cell.trim_ascii().is_empty());
        let is_cut_short =
            row.len() < width && row.iter().next_back().is_some_and(|cell| cell.contains(&b'\n'));
        ensure!(
            !is_too_long && !is_cut_short,
            "line {} has {} cells under a header of {width}: look for a missing quote",
            self.line(),
            row.len()
        );
        Ok(())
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
            let mut sheet = Sheet::new(&writer.into_inner().unwrap()).unwrap();
            sheet.find_header(|sheet| sheet.column("c")).unwrap();
            let mut written = Vec::new();
            sheet.write(&HashMap::from([(1, vec![(1, "7,5".to_owned())])]), &mut written).unwrap();

            let mut expected = rows;
            expected[0][1] = "7,5".to_owned();
            let reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(&written[..]);
            prop_assert_eq!(reader.into_records().map(Result::unwrap).collect::<Vec<_>>(), expected);
        }
    }
}

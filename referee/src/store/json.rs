//! JSON with one record to a line, so that a saved file is compact and its diffs can be read.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

pub fn write(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, RecordPerLine { depth: 0 }))?;
    writeln!(out)
}

/// Breaks the line before each key of the outermost object, and before each item of an array in it.
struct RecordPerLine {
    depth: usize,
}

impl Formatter for RecordPerLine {
    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        out.write_all(b"{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(if self.depth == 0 { b"\n}" } else { b"}" })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        write!(out, "{}{}", if first { "" } else { "," }, if self.depth == 1 { "\n " } else { "" })
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        write!(out, "{}{}", if first { "" } else { "," }, if self.depth == 1 { "\n  " } else { "" })
    }
}

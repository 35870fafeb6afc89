//! An append-only file of finished work, with one JSON value to a line. A kill tears at most the last line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::marker::PhantomData;
use std::os::unix::fs::FileExt;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Debug)]
pub struct Journal<T>(File, PhantomData<T>);

/// Where an entry lies in its journal.
#[derive(Debug, Clone, Copy)]
pub struct Place {
    start: u64,
    length: usize,
}

impl<T: Serialize + DeserializeOwned> Journal<T> {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self(File::options().read(true).append(true).create(true).open(path)?, PhantomData))
    }

    /// A journal that is gone once it is dropped.
    pub fn temporary() -> io::Result<Self> {
        Ok(Self(tempfile::Builder::new().append(true).tempfile()?.into_file(), PhantomData))
    }

    /// One write, which starts a new line in case the last was torn.
    pub fn append(&mut self, entry: &T) -> io::Result<Place> {
        let mut line = vec![b'\n'];
        serde_json::to_writer(&mut line, entry)?;
        self.0.write_all(&line)?;
        Ok(Place { start: self.0.stream_position()? - line.len() as u64, length: line.len() })
    }

    pub fn read(&self, Place { start, length }: Place) -> io::Result<T> {
        let mut line = vec![0; length];
        self.0.read_exact_at(&mut line, start)?;
        Ok(serde_json::from_slice(&line)?)
    }

    /// Every whole entry, oldest first.
    pub fn entries(&mut self) -> io::Result<impl Iterator<Item = (Place, T)>> {
        self.0.rewind()?;
        let mut start = 0;
        Ok(BufReader::new(&self.0).split(b'\n').map_while(Result::ok).filter_map(move |line| {
            let place = Place { start, length: line.len() };
            start += line.len() as u64 + 1;
            Some((place, serde_json::from_slice(&line).ok()?))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_torn_line_costs_only_its_own_entry() {
        let mut journal = Journal::<(u32,)>::temporary().unwrap();
        journal.append(&(1,)).unwrap();
        journal.0.write_all(b"\n[2").unwrap();
        let last = journal.append(&(3,)).unwrap();
        let (places, entries): (Vec<_>, Vec<_>) = journal.entries().unwrap().unzip();
        assert_eq!(entries, [(1,), (3,)]);
        assert_eq!([places[0], places[1], last].map(|place| journal.read(place).unwrap().0), [1, 3, 3]);
    }
}

//! A program's input as a file: a copy of its own, which it can measure, map and open again, but not change.

use std::fs::File;
use std::io::{self, Read};

pub fn read_only_copy(mut input: impl Read) -> io::Result<File> {
    // Landlock lets a program open a file in memory again as `/dev/stdin`, which it would not for one on disk.
    #[cfg(target_os = "linux")]
    {
        use std::io::Seek;

        use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
        if let Ok(memory) = memfd_create("input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING) {
            let mut file = File::from(memory);
            io::copy(&mut input, &mut file)?;
            fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL)?;
            file.rewind()?;
            return Ok(file);
        }
    }
    let mut named = tempfile::NamedTempFile::new()?;
    io::copy(&mut input, &mut named)?;
    File::open(named.path())
}

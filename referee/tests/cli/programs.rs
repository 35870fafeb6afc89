//! The Rust programs in `tests/programs`, compiled once for the tests that use them as solvers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub const CLASSIC_MISTAKES: [&str; 7] = [
    "ignores-the-group",
    "stays-on-die-0",
    "swaps-north-and-south",
    "rolls-iron",
    "avoids-iron",
    "counts-diagonals",
    "forgets-the-final-group",
];

pub static PROBE: LazyLock<PathBuf> = LazyLock::new(|| compile("probe", "bin", "probe"));
pub static OLD_KERNEL: LazyLock<PathBuf> =
    LazyLock::new(|| compile("old_kernel", "cdylib", "libold_kernel.so"));
static MISTAKEN: LazyLock<PathBuf> = LazyLock::new(|| compile("mistaken", "bin", "mistaken"));

/// A quoted SOLVER argument that tries `action` and then answers the puzzle's example.
pub fn probe(action: &str) -> String {
    format!("\"'{}' {action}\"", PROBE.display())
}

/// A quoted SOLVER argument that is right but for `mistake`.
pub fn mistaken(mistake: &str) -> String {
    format!("\"'{}' {mistake}\"", MISTAKEN.display())
}

fn compile(name: &str, crate_type: &str, output: &str) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/programs/{name}.rs"));
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(output);
    let modified = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    if modified(&program) < modified(&source) {
        let draft = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut rustc = Command::new("rustc");
        rustc
            .args(["-O", "--edition", "2024", "-C", "strip=symbols", "--crate-type", crate_type, "--out-dir"])
            .arg(draft.path())
            .arg(source);
        assert!(rustc.status().unwrap().success());
        fs::rename(draft.path().join(output), &program).unwrap();
    }
    program
}

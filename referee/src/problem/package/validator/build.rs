//! Builds a validator once: as any program is built, or by its own `build` and `run` scripts.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use walkdir::WalkDir;

use super::{Protocol, Validator};
use crate::launch::{Capture, Ending, Invocation, Launcher, Limits};
use crate::problem::package::read::{self, ProgramFiles};
use crate::program::{BuildError, Hints, ProgramBuilder};
use crate::support::exit::RefereeFault;
use crate::support::text::excerpt;
use crate::support::{cache_key, files};

const SCRIPT_LIMITS: Limits = Limits { time: Some(Duration::from_secs(60)), memory_bytes: 2 << 30 };
const SCRIPT_DISK_BYTES: u64 = 512 << 20;
const LOG_BYTES: u64 = 4 << 20;

impl Validator {
    pub fn build(
        files: &ProgramFiles,
        protocol: Protocol,
        limits: &read::PackageLimits,
        builder: &ProgramBuilder,
    ) -> Result<Self> {
        let has_scripts = ["build", "run"].iter().any(|script| files.path.join(script).is_file());
        let invocation = if has_scripts { by_scripts(files, builder) } else { by_language(files, builder) };
        Ok(Self {
            invocation: invocation.with_context(|| format!("cannot build the validator {}", files.name))?,
            protocol,
            limits: Limits {
                time: Some(limits.validation_time),
                memory_bytes: limits.validation_memory_bytes,
            },
            output_bytes: limits.validation_output_bytes,
        })
    }
}

fn by_language(files: &ProgramFiles, builder: &ProgramBuilder) -> Result<Invocation> {
    match builder.build_with(&files.name, &files.path, &Hints::default(), &mut Launcher::default()).state {
        Ok(runnable) => Ok(runnable.invocation),
        Err(BuildError::Machine(why)) => Err(anyhow!(RefereeFault(why))),
        Err(error) => Err(anyhow!("{error}\n{}", error.build_log().unwrap_or_default())),
    }
}

/// What `build` leaves is kept in the cache.
fn by_scripts(files: &ProgramFiles, builder: &ProgramBuilder) -> Result<Invocation> {
    let confinement = |folder: &Path| builder.confine(&[folder.to_owned()], &[]);
    let cache = files::cache_folder("validators")?;
    // An unconfined script may have read anything, so what it built is not reused in the sandbox.
    let folder = cache.join(cache_key(&(&files.digest, confinement(&cache).is_some())));
    if !folder.is_dir() {
        let draft = tempfile::tempdir_in(&cache)?;
        let work = files.path.with_file_name(".build");
        copy_as_executables(&files.path, &work)?;
        if work.join("build").is_file() {
            let invocation = Invocation {
                confinement: confinement(&work)
                    .map(|confined| confined.writing_in(work.clone(), SCRIPT_DISK_BYTES)),
                folder: Some(work.clone()),
                stderr_to_stdout: true,
                ..script(&work.join("build"))
            };
            let built = Launcher::default().capture(&invocation, SCRIPT_LIMITS, &[], LOG_BYTES)?;
            let log = excerpt(&String::from_utf8_lossy(&built.stdout), 6000);
            ensure!(built.ending == Ending::SUCCESS, "its build script {}\n{log}", built.ending);
        }
        ensure!(work.join("run").is_file(), "its build script left no file called run");
        copy_as_executables(&work, draft.path())?;
        // Losing a race to an equal build is no error.
        fs::rename(draft.path(), &folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })?;
    }
    Ok(Invocation { confinement: confinement(&folder), ..script(&folder.join("run")) })
}

/// The shell starts it, so that it needs no `#!` line.
fn script(path: &Path) -> Invocation {
    let args = ["-c", r#"exec "$0" "$@""#, &path.to_string_lossy()].map(String::from).to_vec();
    Invocation { program: "/bin/sh".into(), args, ..Invocation::default() }
}

/// A zip may have lost the permission to run, and a confined script cannot give it.
fn copy_as_executables(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else {
            fs::copy(entry.path(), &target)?;
            fs::set_permissions(target, Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}

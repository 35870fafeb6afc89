//! The Landlock ruleset of one run: what it may read and write, and that it may signal only itself.

use std::path::{Path, PathBuf};

use landlock::{
    Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

use super::version::Landlock;

pub fn build(
    landlock: Landlock,
    readable: &[PathBuf],
    scratch: &Path,
) -> Result<RulesetCreated, RulesetError> {
    let abi = landlock.0;
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(abi))?;
    if landlock.guards_signals() {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    // A link made by a compiler could lead the referee, which is not confined, to copy a secret.
    let special_files = AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock;
    ruleset
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_file(abi)))?
        .add_rules(path_beneath_rules([scratch], AccessFs::from_all(abi) & !special_files))
}

/// Confines the calling process, which may still read its own folder in `/proc`, as runtimes do.
pub fn enforce(ruleset: RulesetCreated) -> Result<(), RulesetError> {
    ruleset
        .add_rules(path_beneath_rules(["/proc/self"], AccessFs::ReadFile | AccessFs::ReadDir))?
        .restrict_self()?;
    Ok(())
}

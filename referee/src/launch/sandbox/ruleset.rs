//! The Landlock ruleset of one run: what it may read and write, and that it may signal only itself.

use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

const FIRST_WITH_TRUNCATE: ABI = ABI::V3;
const FIRST_WITH_SIGNALS: ABI = ABI::V6;

fn required() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

pub fn guards_files() -> bool {
    required().handle_access(AccessFs::from_all(FIRST_WITH_TRUNCATE)).and_then(Ruleset::create).is_ok()
}

pub fn guards_signals() -> bool {
    required().scope(Scope::Signal).and_then(Ruleset::create).is_ok()
}

pub fn build(readable: &[PathBuf], scratch: &Path) -> Result<RulesetCreated, RulesetError> {
    let abi = FIRST_WITH_SIGNALS;
    // A link made by a compiler could lead the referee, which is not confined, to copy a secret.
    let special_files = AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock;
    required()
        .handle_access(AccessFs::from_all(abi))?
        .scope(Scope::from_all(abi))?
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

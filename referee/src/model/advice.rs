//! What whoever runs the referee can do about a program that could not be judged.
//!
//! A reason ends in its advice, and is saved so. Students are told the reason alone, from released files too: so
//! all such advice is worded here, and a wording that has been released stays.

use std::fmt;

/// The end of a sentence, from its colon or semicolon on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Advice(&'static str);

/// Of [`Advice::ASK_FOR_SOURCES`].
const FORMER_WORDING: &str = "; have the program handed in as source files, or mark it by hand";

macro_rules! advice {
    ($($name:ident = $words:literal,)*) => {
        impl Advice {
            $(pub const $name: Self = Self($words);)*
            const ALL: &[Self] = &[$(Self::$name,)* Self(FORMER_WORDING)];
        }
    };
}

advice! {
    INSTALL_LIBRARY = ": install that and try again, or mark it by hand",
    INSTALL_TOOLS = ": install them and try again, or mark it by hand",
    TRY_IN_JUPYTER = ": try it there, and mark it by hand",
    MAKE_ROOM = ": make room and try again",
    RUN_UNCONFINED = ": read its source, and if it is harmless run it with --sandbox off",
    USE_NEWER_KERNEL = ": grade it on Linux 5.19 or later, or read its source and run it with --sandbox off",
    LIFT_LIMITS = ": grade it again without",
    MEND_MACHINE = "; put that right, and grade again",
    CHECK_EXECUTABLE = "; check that it was built for this system, and that programs may run from the cache \
                        (REFEREE_CACHE names another folder)",
    ASK_FOR_SOURCES = "; ask for the program's source files alone, or mark it by hand",
    REPLACE_LINK = ": put the files themselves there",
    NAME_MAIN_FILE = ": call the one to run `main`, or name it with --entry",
    SET_ENTRY = ": set this student's `entry` in referee.yaml, or mark it by hand",
    SET_DAYS_LATE = ": the teacher sets `days_late` for this student in referee.yaml",
    TIME_AGAIN = ": grade again on a quiet machine, or give it a `mark` in referee.yaml",
    SETTLE_SPEED = ": in referee.yaml, give it a `mark` or set `if_unsure: higher` for speed",
    MERGE_SHARDS = ": `referee report` on all shards gives the marks",
    RESUME = ": the same command goes on from there",
    RUN_ALONE = ": `referee run` on this submission shows the teacher why",
}

impl Advice {
    pub fn ends(self, reason: &str) -> bool {
        reason.ends_with(self.0)
    }

    /// `reason`, without the pieces of advice that it ends in.
    pub fn strip(mut reason: &str) -> &str {
        while let Some(rest) = Self::ALL.iter().find_map(|advice| reason.strip_suffix(advice.0)) {
            reason = rest;
        }
        reason
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

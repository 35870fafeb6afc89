//! The signs that a validator speaks another protocol than the one that it is called with.

use super::Protocol;
use super::atcoder::score_in;
use crate::launch::Ending;

/// How testlib starts its one message.
const TESTLIB_OPENINGS: [&str; 5] = ["ok ", "wrong answer ", "wrong output format ", "points ", "FAIL "];

/// What to tell the user, if this call of a validator does not look like one of `protocol`.
pub fn doubt(protocol: Protocol, ending: Ending, printed: &str) -> Option<String> {
    let is_icpc = matches!(protocol, Protocol::Icpc | Protocol::Interactive);
    let has_score = score_in(printed).is_some();
    let (sign, others) = match ending {
        Ending::Exited(42 | 43) if is_icpc => return None,
        Ending::Exited(42 | 43) => ("exits with 42 or 43", "icpc"),
        _ if has_score && protocol.is_atcoder() => return None,
        _ if has_score => ("prints `Score = N`", "atcoder, with --objective max or min"),
        _ if protocol != Protocol::Testlib
            && TESTLIB_OPENINGS.iter().any(|opening| printed.trim_start().starts_with(opening)) =>
        {
            ("words its messages as testlib does", "testlib")
        }
        _ if shows_usage(printed) => (
            "prints its usage",
            if protocol == Protocol::Atcoder { "atcoder-tester, testlib or icpc" } else { "atcoder" },
        ),
        _ => return None,
    };
    Some(format!(
        "the validator {sign}, so it seems to speak another protocol and its verdicts may be wrong: try --validator-protocol {others}"
    ))
}

/// A program that does so has judged nothing, whatever its exit code says.
pub fn shows_usage(printed: &str) -> bool {
    printed.trim_start().get(.."usage:".len()).is_some_and(|start| start.eq_ignore_ascii_case("usage:"))
}

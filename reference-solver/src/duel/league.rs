//! The game's two sets of rules.
//! They differ only in which captures they allow.

/// A set of rules, written `1` or `2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum League {
    /// A move that ends on an enemy die captures it.
    One,
    /// A move may end on an enemy die only if the two top faces then add up to 7.
    Two,
}

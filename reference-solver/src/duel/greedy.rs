//! The bot that looks one move ahead.
//! It captures when it can, and among equals prefers a move after which it cannot be captured.

use super::position::{Hop, Position};

/// The first of the best among `hops`.
pub fn best(position: &Position, hops: &[Hop]) -> Option<Hop> {
    hops.iter().copied().min_by_key(|&hop| {
        let reply = position.after(hop);
        (reply.lead(), reply.can_capture())
    })
}

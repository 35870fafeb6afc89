//! The board that a seed starts with, the same as on CodinGame.
//! Each of eight draws turns one die of player 0, and its mirror image for player 1.

use reference_solver::duel::{Cell, Die, Faces, Player};

use super::Board;

/// The 24 orientations in the order that the draws index them, each as the digits of its faces.
const ORIENTATIONS: [&[u8; 6]; 24] = [
    b"415623", b"156423", b"641523", b"213654", b"312645", b"126345", b"631245", b"514632", //
    b"136254", b"621354", b"564123", b"243516", b"342561", b"253461", b"352416", b"524316", //
    b"435216", b"651432", b"534261", b"425361", b"146532", b"263145", b"362154", b"465132",
];

pub fn opening(seed: i64) -> Board {
    let mut random = JavaRandom::new(seed);
    let mut dice = Vec::new();
    for column in 0..8 {
        let faces = Faces::from(ORIENTATIONS[random.below(ORIENTATIONS.len())].map(|digit| digit - b'0'));
        let half_turned =
            Faces { front: faces.back, back: faces.front, left: faces.right, right: faces.left, ..faces };
        dice.extend(Cell::new(column, 0).map(|cell| Die { owner: Player::First, cell, faces }));
        dice.extend(Cell::new(7 - column, 7).map(|cell| Die {
            owner: Player::Second,
            cell,
            faces: half_turned,
        }));
    }
    Board { dice }
}

/// The generator of `java.util.Random`.
struct JavaRandom(u64);

impl JavaRandom {
    const MULTIPLIER: u64 = 0x5_DEEC_E66D;
    const MASK: u64 = (1 << 48) - 1;

    fn new(seed: i64) -> Self {
        Self((seed.cast_unsigned() ^ Self::MULTIPLIER) & Self::MASK)
    }

    /// `nextInt`, for a bound that is not a power of two.
    fn below(&mut self, bound: usize) -> usize {
        let unbiased = (1 << 31) / bound * bound;
        loop {
            self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(11) & Self::MASK;
            let drawn = (self.0 >> 17) as usize;
            if drawn < unbiased {
                return drawn % bound;
            }
        }
    }
}

//! The 24 ways a die can lie, each as one byte, and the 24 rotations between them.
//! A whole path amounts to one rotation, so a die's faces after a move are a single table look-up.

use std::array;
use std::sync::LazyLock;

use super::{Direction, Faces};

const COUNT: usize = 24;
const BASE: [u8; 6] = [4, 1, 5, 6, 2, 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation(u8);

/// What a path does to a die, named by the orientation in which it leaves the base die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rotation(u8);

struct Tables {
    faces: [[u8; 6]; COUNT],
    rotated: [[u8; COUNT]; COUNT],
    rolled: [[u8; 4]; COUNT],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut found = vec![BASE];
    for known in 0..COUNT {
        for direction in Direction::ALL {
            let next = roll(found[known], direction);
            if !found.contains(&next) {
                found.push(next);
            }
        }
    }
    let index = |faces| found.iter().position(|&known| known == faces).expect("all 24 were found") as u8;
    let side_on_base = |face| BASE.iter().position(|&known| known == face).expect("faces run from 1 to 6");
    let rotate = |die: [u8; 6], rotation: [u8; 6]| rotation.map(|face| die[side_on_base(face)]);
    Tables {
        faces: array::from_fn(|die| found[die]),
        rotated: array::from_fn(|die| array::from_fn(|by| index(rotate(found[die], found[by])))),
        rolled: array::from_fn(|die| Direction::ALL.map(|direction| index(roll(found[die], direction)))),
    }
});

fn roll(faces: [u8; 6], direction: Direction) -> [u8; 6] {
    let comes_from = match direction {
        Direction::Up => [1, 2, 3, 0, 4, 5],
        Direction::Down => [3, 0, 1, 2, 4, 5],
        Direction::Right => [4, 1, 5, 3, 2, 0],
        Direction::Left => [5, 1, 4, 3, 0, 2],
    };
    comes_from.map(|side| faces[side])
}

impl Orientation {
    /// `None` if no turn of the game's die shows these faces.
    pub fn of(faces: Faces) -> Option<Self> {
        TABLES.faces.iter().position(|&known| Faces::from(known) == faces).map(|index| Self(index as u8))
    }

    pub fn faces(self) -> Faces {
        TABLES.faces[self.index()].into()
    }

    pub fn top(self) -> u8 {
        self.faces().top
    }

    pub fn rotated(self, rotation: Rotation) -> Self {
        Self(TABLES.rotated[self.index()][usize::from(rotation.0)])
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl Rotation {
    /// This rotation followed by one more roll.
    pub fn then(self, direction: Direction) -> Self {
        Self(TABLES.rolled[usize::from(self.0)][direction as usize])
    }
}

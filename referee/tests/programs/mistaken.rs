//! A breadth-first CodinDice solver that makes the classic mistake named by its argument, or `none`.

use std::collections::{HashSet, VecDeque};

/// x, y and the face that shows the six.
type Die<'a> = (i8, i8, &'a str);

/// A direction's name and step, and the sides that lead and trail.
const DIRECTIONS: [(&str, i8, i8, &str, &str); 4] = [
    ("RIGHT", 1, 0, "EAST", "WEST"),
    ("LEFT", -1, 0, "WEST", "EAST"),
    ("DOWN", 0, 1, "SOUTH", "NORTH"),
    ("UP", 0, -1, "NORTH", "SOUTH"),
];

fn group(dice: &[Die], start: usize, diagonals: bool, over_iron: bool) -> Vec<usize> {
    let mut group = vec![start];
    let mut visited = 0;
    while let Some(&member) = group.get(visited) {
        for (other, &(x, y, face)) in dice.iter().enumerate() {
            let (dx, dy) = ((x - dice[member].0).abs(), (y - dice[member].1).abs());
            let touches = dx + dy == 1 || diagonals && (dx, dy) == (1, 1);
            if touches && (over_iron || face != "IRON") && !group.contains(&other) {
                group.push(other);
            }
        }
        visited += 1;
    }
    group
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mistake = std::env::args().nth(1).ok_or("name a mistake")?;
    let input = std::io::read_to_string(std::io::stdin())?;
    let mut start: Vec<Die> = Vec::new();
    for words in input.split_whitespace().skip(1).collect::<Vec<_>>().chunks(3) {
        let face = match (mistake.as_str(), words[2]) {
            ("rolls-iron", "IRON") => "TOP",
            ("swaps-north-and-south", "NORTH") => "SOUTH",
            ("swaps-north-and-south", "SOUTH") => "NORTH",
            (_, face) => face,
        };
        start.push((words[0].parse()?, words[1].parse()?, face));
    }
    let diagonals = mistake == "counts-diagonals";
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(start, 0, String::new())]);
    while let Some((dice, rossi, rolls)) = queue.pop_front() {
        let is_one_group =
            mistake == "forgets-the-final-group" || group(&dice, 0, diagonals, true).len() == dice.len();
        if is_one_group && dice.iter().all(|die| matches!(die.2, "TOP" | "IRON")) {
            print!("{rolls}");
            break;
        }
        let reachable = match mistake.as_str() {
            "ignores-the-group" => (0..dice.len()).collect(),
            _ => group(&dice, rossi, diagonals, mistake != "avoids-iron"),
        };
        for id in reachable.into_iter().filter(|&id| dice[id].2 != "IRON") {
            for (name, dx, dy, leading, trailing) in DIRECTIONS {
                let (x, y, face) = (dice[id].0 + dx, dice[id].1 + dy, dice[id].2);
                if !(0..4).contains(&x)
                    || !(0..4).contains(&y)
                    || dice.iter().any(|die| (die.0, die.1) == (x, y))
                {
                    continue;
                }
                let cycle = ["TOP", leading, "BOTTOM", trailing];
                let mut next = dice.clone();
                next[id] = (
                    x,
                    y,
                    cycle.iter().position(|side| *side == face).map_or(face, |at| cycle[(at + 1) % 4]),
                );
                let rossi = if mistake == "stays-on-die-0" { 0 } else { id };
                if seen.insert((next.clone(), rossi)) {
                    queue.push_back((next, rossi, format!("{rolls}{id} {name}\n")));
                }
            }
        }
    }
    Ok(())
}

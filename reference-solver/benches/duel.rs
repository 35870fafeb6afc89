//! Dice Duel move generation and search, on an opening and on an ending in each league.
//! Move generation is reported in paths a second.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use reference_solver::duel::{Bot, Die, Effort, League, Player, Position, Strategy};

const BOARDS: [(&str, &str); 2] = [
    (
        "opening",
        "0 A1 6 2 1 3 5 4, 1 H8 6 3 1 2 4 5, 0 B1 3 1 2 6 4 5, 1 G8 3 6 2 1 5 4, 0 C1 5 1 4 6 3 2, 1 F8 5 6 4 1 2 3,
         0 D1 6 2 1 3 5 4, 1 E8 6 3 1 2 4 5, 0 E1 3 5 2 4 1 6, 1 D8 3 4 2 5 6 1, 0 F1 4 3 5 2 1 6, 1 C8 4 2 5 3 6 1,
         0 G1 6 4 1 5 2 3, 1 B8 6 5 1 4 3 2, 0 H1 3 6 2 1 5 4, 1 A8 3 1 2 6 4 5",
    ),
    ("ending", "0 B2 4 6 5 1 3 2, 1 G7 3 4 2 5 6 1, 0 D1 5 6 4 1 2 3, 1 E8 6 3 1 2 4 5, 0 G2 2 4 3 5 1 6"),
];

fn duel(criterion: &mut Criterion) {
    for (name, board) in BOARDS {
        let dice: Vec<Die> = board.split(',').map(|die| die.parse().expect("a die")).collect();
        for league in [League::One, League::Two] {
            let position = Position::new(&dice, Player::First, league).expect("a board");
            let mut group = criterion.benchmark_group(format!("duel/{name}/league-{league}"));
            group.bench_function("search-depth-3", |bencher| {
                bencher.iter(|| Bot::new(Strategy::Reference, league, Effort::Depth(3)).answer(&dice));
            });
            group.throughput(Throughput::Elements(position.perft(2)));
            group.bench_function("perft-2", |bencher| bencher.iter(|| position.perft(2)));
            group.finish();
        }
    }
}

criterion_group!(benches, duel);
criterion_main!(benches);

//! Times the reference beside textbook IDA*, then alone where the textbook cannot follow.
//! Each measurement covers a batch of seeded random boards.

mod textbook;

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use reference_solver::codindice::{Budget, Generator, Outcome, Puzzle, Recipe, Solver};

fn boards(dice: usize, iron: usize) -> Vec<Puzzle> {
    (0..8).map(|seed| Puzzle::random(dice, iron, seed).expect("valid counts")).collect()
}

fn reference(puzzle: &Puzzle) -> Option<usize> {
    match Solver::new(Budget::default()).solve(puzzle) {
        Outcome::Solved(rolls) => Some(rolls.len()),
        Outcome::Unsolvable | Outcome::Undecided => None,
    }
}

fn beside_textbook(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("codindice/small");
    for dice in [2, 3, 4, 5] {
        let boards = boards(dice, 0);
        group.bench_function(BenchmarkId::new("reference", dice), |bencher| {
            bencher.iter(|| black_box(&boards).iter().filter_map(reference).sum::<usize>());
        });
        group.bench_function(BenchmarkId::new("textbook", dice), |bencher| {
            assert!(boards.iter().all(|board| reference(board) == Some(textbook::shortest_length(board))));
            bencher.iter(|| black_box(&boards).iter().map(textbook::shortest_length).sum::<usize>());
        });
    }
}

fn dense(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("codindice/dense");
    for (dice, iron) in [(8, 0), (10, 0), (12, 0), (12, 3)] {
        let boards = boards(dice, iron);
        group.bench_function(format!("{dice} dice, {iron} iron"), |bencher| {
            bencher.iter(|| black_box(&boards).iter().filter_map(reference).sum::<usize>());
        });
    }
}

fn generate(criterion: &mut Criterion) {
    let recipe = Recipe { dice: 5, iron: 0, rolls: 1..=usize::MAX, allow_ties: false };
    criterion.bench_function("codindice/generate 100 boards of 5 dice", |bencher| {
        bencher.iter(|| {
            let mut generator = Generator::new(recipe.clone(), 0).expect("a valid recipe");
            std::iter::repeat_with(|| generator.attempt()).flatten().take(100).count()
        });
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = beside_textbook, dense, generate
}
criterion_main!(benches);

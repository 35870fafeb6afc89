//! Makes fresh boards to order, each with a proven shortest solution.
//! Work is counted in nodes, never in time, so a seed gives the same boards on any machine.

mod growth;
mod recipe;

use std::collections::HashSet;

use self::growth::Growth;
pub use self::recipe::{Recipe, RecipeError};
use super::bounds::Endings;
use super::budget::Meter;
use super::packed::{Cells, Position, Step};
use super::random::Random;
use super::search::{self, Question, Shortest, Strategy};
use super::solver::rolls;
use super::{Budget, Cell, Die, Face, Puzzle, Roll};

/// What a board drawn at random may cost to judge.
const DRAW_NODES: u64 = 30_000;
/// With more dice that roll, a random board almost always has tied solutions.
const MAX_ROLLING_TO_DRAW: usize = 6;
const FIRST_GROWTH_NODES: u64 = 200_000;
/// A few seconds of search.
const MAX_GROWTH_NODES: u64 = 16_000_000;

/// A seeded source of distinct boards that meet a [`Recipe`].
///
/// ```
/// use reference_solver::codindice::{Generator, Recipe};
///
/// let recipe = Recipe { dice: 12, iron: 2, rolls: 6..=10, allow_ties: false };
/// let mut generator = Generator::new(recipe, 7)?;
/// let (puzzle, solution) = (0..100).find_map(|_| generator.attempt()).expect("an easy recipe");
/// assert_eq!(puzzle.dice().len(), 12);
/// assert!((6..=10).contains(&solution.len()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Generator {
    recipe: Recipe,
    random: Random,
    made: HashSet<Position>,
    /// Doubles whenever it proves too little, so that easy recipes stay quick and hard ones get their due.
    growth_nodes: u64,
}

impl Generator {
    /// A generator whose boards depend on the recipe and the seed alone.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Generator, RecipeError> {
        let recipe = recipe.checked()?;
        Ok(Generator {
            recipe,
            random: Random::new(seed),
            made: HashSet::new(),
            growth_nodes: FIRST_GROWTH_NODES,
        })
    }

    /// Tries once for a new board, and returns it with its shortest solution. Renumbering the dice does
    /// not make a board new.
    ///
    /// An attempt takes milliseconds, or up to a few seconds when long solutions are asked for. Some fail
    /// by chance, and all fail once the recipe has no more boards: the caller decides when to give up.
    pub fn attempt(&mut self) -> Option<(Puzzle, Vec<Roll>)> {
        let (position, steps) = self.draw().or_else(|| self.grow())?;
        self.made.insert(position);
        let puzzle = self.number_dice(position)?;
        let solution = rolls(&puzzle, &steps);
        Some((puzzle, solution))
    }

    /// A uniformly random board, if it happens to meet the recipe.
    fn draw(&mut self) -> Option<(Position, Vec<Step>)> {
        let Recipe { dice, iron, allow_ties, .. } = self.recipe;
        if !allow_ties && dice - iron > MAX_ROLLING_TO_DRAW {
            return None;
        }
        let position = Position::of(&Puzzle::random(dice, iron, self.random.seed()).ok()?);
        let question = Question {
            max_rolls: *self.recipe.rolls.end(),
            look_for_tie: !allow_ties,
            strategy: Strategy::IdaOnly,
        };
        let endings = Endings::new(position.footprint.iron, dice);
        match search::answer(question, position, &endings, &Meter::start(&budget(DRAW_NODES))) {
            Ok(Some(Shortest { steps, tie: None })) if self.accepts(position, &steps) => {
                Some((position, steps))
            }
            _ => None,
        }
    }

    /// A board built backward from a random solved one.
    fn grow(&mut self) -> Option<(Position, Vec<Step>)> {
        let shapes: Vec<Cells> = Cells::NONE.connected_supersets(self.recipe.dice).collect();
        let shape = shapes[self.random.below(shapes.len())];
        let mut cells: Vec<Cell> = shape.collect();
        self.random.shuffle(&mut cells);
        let iron = cells.into_iter().take(self.recipe.iron).collect();
        let aims = self.recipe.aims();
        let aim = aims.start() + self.random.below(aims.end() - aims.start() + 1);

        let (endings, budget) = (Endings::new(iron, self.recipe.dice), budget(self.growth_nodes));
        let meter = Meter::start(&budget);
        let mut growth = Growth::new(&endings, &meter, self.recipe.allow_ties, aim);
        let ran_out = growth.extend(Position::solved(iron, shape), &[], &mut self.random).is_err();
        let board = growth.longest.filter(|(position, steps)| self.accepts(*position, steps));
        if ran_out && board.is_none() {
            self.growth_nodes = MAX_GROWTH_NODES.min(2 * self.growth_nodes);
        }
        board
    }

    fn accepts(&self, position: Position, solution: &[Step]) -> bool {
        self.recipe.rolls.contains(&solution.len()) && !self.made.contains(&position)
    }

    /// Gives the dice random ids, with die 0 in Rossi's group.
    fn number_dice(&mut self, position: Position) -> Option<Puzzle> {
        let mut cells: Vec<Cell> = position.footprint.occupied.collect();
        self.random.shuffle(&mut cells);
        let rossi = cells.iter().position(|&cell| position.footprint.group.contains(cell))?;
        cells.swap(0, rossi);
        let face = |cell| position.pose(cell).face().unwrap_or(Face::Iron);
        Puzzle::new(cells.into_iter().map(|cell| Die { cell, face: face(cell) }).collect()).ok()
    }
}

fn budget(nodes: u64) -> Budget {
    Budget { time: None, nodes: Some(nodes), ..Budget::default() }
}

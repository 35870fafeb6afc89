//! The search of the `reference` bot: iterative-deepening alpha-beta with a transposition table.
//! Past its depth it follows captures until none pays, so it never stops in the middle of an exchange.

mod candidates;
mod evaluation;
mod table;
#[cfg(test)]
mod tests;

use std::time::Instant;

use candidates::{Exchange, Stage};
pub use evaluation::{DIE, Weights};
use table::{Bound, Entry, Table};

use super::position::{Hop, Position};

pub type Score = i32;

/// A won game is worth this, plus the turns left so that a quicker win is a better one.
pub const WIN: Score = 100 * DIE;
const INFINITY: Score = 2 * WIN;
/// The most that one quiet move is expected to add to the evaluation.
const QUIET_GAIN: Score = DIE / 3;
/// How much less deep the search looks after a pass than after a move.
const PASS_REDUCTION: u8 = 2;
const NODES_BETWEEN_CLOCK_READS: u32 = 128;

#[derive(Clone, Copy)]
pub struct Limit {
    pub depth: u8,
    pub deadline: Option<Instant>,
}

struct OutOfTime;

/// A position at its place in the game.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    turns_left: u8,
}

impl Node {
    fn then(&self, position: Position) -> Self {
        Self { position, turns_left: self.turns_left - 1 }
    }

    fn after(&self, hop: Hop) -> Self {
        self.then(self.position.after(hop))
    }

    fn loss(&self) -> Score {
        -WIN - Score::from(self.turns_left)
    }

    /// The score, if the game is over for a reason that shows without generating moves.
    fn outcome(&self) -> Option<Score> {
        if self.position.ours().is_empty() {
            return Some(self.loss());
        }
        (self.turns_left == 0).then(|| self.position.lead().signum() * WIN)
    }
}

pub struct Search {
    weights: Weights,
    table: Table,
    /// By turns left, the quiet move that last refuted a position: it often refutes the next one too.
    killers: [Option<Hop>; 256],
    /// The moves of every node on the current line, end to end.
    stack: Vec<Hop>,
    deadline: Option<Instant>,
    nodes: u32,
}

impl Search {
    pub fn new(weights: Weights) -> Self {
        Self {
            weights,
            table: Table::new(),
            killers: [None; 256],
            stack: Vec::new(),
            deadline: None,
            nodes: 0,
        }
    }

    /// The best of `hops`; of equals, the first. `turns_left` counts this turn, so it is at least 1.
    pub fn best(
        &mut self,
        position: &Position,
        mut hops: Vec<Hop>,
        turns_left: u8,
        limit: Limit,
    ) -> Option<Hop> {
        let root = Node { position: *position, turns_left };
        self.deadline = limit.deadline;
        self.stack.clear();
        hops.sort_by_cached_key(|&hop| self.weights.evaluate(&position.after(hop)));
        for depth in 1..=limit.depth.clamp(1, turns_left) {
            match self.bring_best_to_front(&root, &mut hops, depth) {
                Ok(score) if score.abs() < WIN => {}
                Ok(_) | Err(OutOfTime) => break,
            }
        }
        hops.first().copied()
    }

    /// The scores of the first of `hops` and of the best, which it brings to the front.
    pub fn compare(
        &mut self,
        position: &Position,
        hops: &mut [Hop],
        turns_left: u8,
        depth: u8,
    ) -> Option<[Score; 2]> {
        let (root, first) = (Node { position: *position, turns_left }, *hops.first()?);
        self.deadline = None;
        let depth = depth.clamp(1, turns_left);
        let mut best = -INFINITY;
        for depth in 1..=depth {
            best = self.bring_best_to_front(&root, hops, depth).ok()?;
        }
        let own = self.score_move(&root.after(first), depth, -INFINITY, INFINITY, true).ok()?;
        // Pruning depends on the window, so a move can score more alone than among the others.
        if own >= best || hops[0] == first {
            hops.swap(0, hops.iter().position(|&hop| hop == first)?);
            best = own;
        }
        Some([own, best])
    }

    /// The best move so far is searched first, so even an unfinished pass leaves a sound choice in front.
    fn bring_best_to_front(&mut self, root: &Node, hops: &mut [Hop], depth: u8) -> Result<Score, OutOfTime> {
        let mut best = -INFINITY;
        for index in 0..hops.len() {
            let score = self.score_move(&root.after(hops[index]), depth, best, INFINITY, index == 0)?;
            if score > best {
                best = score;
                hops[..=index].rotate_right(1);
            }
        }
        Ok(best)
    }

    /// Moves after the first are expected to be worse, which a window of no width proves cheaply.
    fn score_move(
        &mut self,
        child: &Node,
        depth: u8,
        alpha: Score,
        beta: Score,
        first: bool,
    ) -> Result<Score, OutOfTime> {
        if !first && beta - alpha > 1 {
            let score = -self.alpha_beta(child, depth - 1, -alpha - 1, -alpha)?;
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.alpha_beta(child, depth - 1, -beta, -alpha)?)
    }

    fn alpha_beta(&mut self, node: &Node, depth: u8, alpha: Score, beta: Score) -> Result<Score, OutOfTime> {
        if depth == 0 || node.outcome().is_some() {
            return self.follow_captures(node, Exchange::START, alpha, beta);
        }
        self.check_clock()?;
        let known = self.table.get(&node.position, node.turns_left);
        if let Some(score) = known.and_then(|entry| entry.settles(depth, alpha, beta)) {
            return Ok(score);
        }
        // Near the turn limit a lead of one die is a win, and the evaluation is no guide to that.
        if node.turns_left > depth && beta - alpha == 1 && beta.abs() < WIN {
            let standing = self.weights.evaluate(&node.position);
            if depth == 1 && standing + QUIET_GAIN <= alpha {
                return Ok(self
                    .follow_captures(node, Exchange::START, alpha, beta)?
                    .max(standing + QUIET_GAIN));
            }
            if standing >= beta && self.holds_after_passing(node, depth, beta)? {
                return Ok(beta);
            }
        }
        let Some(entry) = self.try_moves(node, depth, alpha, beta, known.map(|entry| entry.best))? else {
            return Ok(node.loss());
        };
        self.table.put(&node.position, node.turns_left, entry);
        Ok(entry.score)
    }

    /// A position that is good enough without moving is almost surely good enough after the best move.
    /// A last die is the exception: having to move is often what loses it.
    fn holds_after_passing(&mut self, node: &Node, depth: u8, beta: Score) -> Result<bool, OutOfTime> {
        if node.position.ours().len() == 1 {
            return Ok(false);
        }
        let passed = node.then(node.position.after_passing());
        Ok(-self.alpha_beta(&passed, depth.saturating_sub(1 + PASS_REDUCTION), -beta, 1 - beta)? >= beta)
    }

    /// Tries the likeliest moves first, and generates the rest only if those refute nothing.
    /// Gives `None` if there is no legal move.
    fn try_moves(
        &mut self,
        node: &Node,
        depth: u8,
        mut alpha: Score,
        beta: Score,
        remembered: Option<Hop>,
    ) -> Result<Option<Entry>, OutOfTime> {
        let position = &node.position;
        let killer = self.killers[usize::from(node.turns_left)];
        let start = self.stack.len();
        let mut best: Option<Entry> = None;
        'stages: for stage in [Stage::One(remembered), Stage::Captures, Stage::One(killer), Stage::Quiet] {
            self.stack.truncate(start);
            stage.push_hops(position, &mut self.stack);
            for index in start..self.stack.len() {
                let hop = self.stack[index];
                let score = self.score_move(&node.after(hop), depth, alpha, beta, best.is_none())?;
                if best.is_none_or(|best| score > best.score) {
                    best = Some(Entry { best: hop, score, bound: Bound::of(score, alpha, beta), depth });
                    alpha = alpha.max(score);
                }
                if score >= beta {
                    if !position.theirs().contains(hop.to) {
                        self.killers[usize::from(node.turns_left)] = Some(hop);
                    }
                    break 'stages;
                }
            }
        }
        self.stack.truncate(start);
        Ok(best)
    }

    /// Capturing is optional, so the mover can always settle for the position as it stands.
    fn follow_captures(
        &mut self,
        node: &Node,
        exchange: Exchange,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, OutOfTime> {
        self.check_clock()?;
        if let Some(score) = node.outcome() {
            return Ok(score);
        }
        let mut best = self.weights.evaluate(&node.position);
        if best >= beta {
            return Ok(best);
        }
        let after_best_capture = best + DIE + QUIET_GAIN;
        let could_end_game = node.position.theirs().len() == 1 || node.turns_left == 1;
        if after_best_capture <= alpha && !could_end_game {
            return Ok(after_best_capture);
        }
        let start = self.stack.len();
        exchange.push_hops(&node.position, &mut self.stack);
        for index in start..self.stack.len() {
            let hop = self.stack[index];
            best = best.max(-self.follow_captures(
                &node.after(hop),
                exchange.after(hop),
                -beta,
                -alpha.max(best),
            )?);
            if best >= beta {
                break;
            }
        }
        self.stack.truncate(start);
        Ok(best)
    }

    fn check_clock(&mut self) -> Result<(), OutOfTime> {
        self.nodes = self.nodes.wrapping_add(1);
        let due = self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READS);
        if due && self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(OutOfTime)
        } else {
            Ok(())
        }
    }
}

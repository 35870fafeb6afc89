//! IDA*: tries each length in turn, shortest first, with one depth-first pass for each ending.
//! Between passes it buys what a stubborn board calls for: larger tables, or a proof of solvability.

mod descent;
mod node;
mod table;

use self::descent::Descent;
use self::node::Node;
use self::table::Table;
use super::bounds::{Assignment, Ending, Endings, Lanes};
use super::budget::{Exhausted, Meter};
use super::packed::{Position, Step};
use super::proof;

pub struct Search<'a, L> {
    lanes: L,
    start: Position,
    roots: Vec<(&'a Ending, (Assignment, usize))>,
    table: Table,
    meter: &'a Meter<'a>,
}

impl<'a, L: Lanes> Search<'a, L> {
    pub fn new(lanes: L, start: Position, endings: &'a Endings, meter: &'a Meter) -> Self {
        let roots =
            endings.list.iter().map(|ending| (ending, Assignment::new(lanes, ending, start))).collect();
        Search { lanes, start, roots, table: Table::new(), meter }
    }

    /// A shortest solution, or `None` if it is proven that none has at most `max_rolls` rolls.
    pub fn shortest(&mut self, max_rolls: usize) -> Result<Option<Vec<Step>>, Exhausted> {
        let Some(least) = self.roots.iter().map(|&(_, (_, bound))| bound).min() else {
            return Ok(None);
        };
        let mut proof_due = Some(proof::cost_in_nodes(self.start.footprint));
        for rolls in least..=max_rolls {
            if proof_due.take_if(|due| self.meter.nodes() >= *due || rolls >= 64).is_some()
                && !proof::is_solvable(self.start, self.meter)?
            {
                return Ok(None);
            }
            let rolls = u8::try_from(rolls).map_err(|_| Exhausted)?;
            if let Some(solution) = self.first_solution(rolls, &[Vec::new()])? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// Another solution as short as this shortest one. It must leave this one's path at some roll.
    pub fn rival(&mut self, solution: &[Step]) -> Result<Option<Vec<Step>>, Exhausted> {
        let mut detours = Vec::new();
        let mut footprint = self.start.footprint;
        for (depth, &taken) in solution.iter().enumerate() {
            let others = footprint.steps().filter(|&step| step != taken);
            detours.extend(others.map(|step| [&solution[..depth], &[step]].concat()));
            footprint = footprint.after(taken);
        }
        // Late detours have the smallest trees.
        detours.reverse();
        self.first_solution(solution.len() as u8, &detours)
    }

    /// The first solution of `rolls` rolls that starts with one of `prefixes`, given that none is shorter.
    fn first_solution(&mut self, rolls: u8, prefixes: &[Vec<Step>]) -> Result<Option<Vec<Step>>, Exhausted> {
        let (lanes, meter) = (self.lanes, self.meter);
        for &(ending, assignment) in &self.roots {
            let Some(root) = Node::root(self.start, assignment, rolls) else { continue };
            self.table.begin_pass((meter.nodes() as usize).min(meter.budget.memory_bytes / 16));
            let path = vec![Step::default(); rolls.into()];
            let mut descent = Descent { lanes, ending, table: &mut self.table, meter, path, nodes: 0 };
            for prefix in prefixes {
                if let Some(node) =
                    prefix.iter().try_fold(root, |node, &step| node.child(lanes, ending, step))
                    && descent.explore(prefix, &node)?
                {
                    return Ok(Some(descent.path));
                }
            }
        }
        Ok(None)
    }
}

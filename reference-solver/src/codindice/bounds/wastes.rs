//! The table of a region while it is worked out: the least waste from each filling to either end of the search.
//!
//! It applies every roll to the whole table until nothing changes (Bellman-Ford). The fillings of the region's first
//! cell lie side by side in a word, which is one vector register. So this beats a search that visits each entry once.

use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::{Cpu, Pairs, pages};

pub const FACES: usize = 6;
/// A cell is empty, or holds a die.
pub const FILLINGS: usize = 1 + FACES;
/// The first cell has room for one more, so that its entries fill a word.
pub const ENTRIES_PER_WORD: usize = 8;
/// Greater waste is recorded as this much, which is still a bound.
const MAX_WASTE: u8 = i8::MAX as u8;
/// Marks a filling with more gaps than the whole board has. [`Cpu::lowered`] neither changes nor spreads it.
const IMPOSSIBLE: u8 = MAX_WASTE + 1;
/// One pass over this many words takes about as long as a search node.
const WORDS_PER_NODE: usize = 18;
/// A block of this many words stays in the processor's cache while all the rolls within it are applied.
const CACHED_WORDS: usize = FILLINGS.pow(5);

/// A waste on the way to a solved board, and one on the way to the start.
pub type Entry = [u8; 2];
type Word = Pairs;

pub struct Wastes(Vec<Word>);

/// The rolls between two cells, as the table sees them.
pub struct Link {
    /// What the filling of each cell is multiplied by in an index, the lower first.
    /// A cell outside weighs as much as the whole table.
    pub weights: [usize; 2],
    /// For each face of a die on the lower cell, what it adds to an index once it has rolled to the higher.
    pub rolled: [usize; FACES],
    /// For each such face, the wastes of that roll. Undoing it has the same two, swapped.
    pub wastes: [Entry; FACES],
}

impl Wastes {
    /// A table for so many cells that tells only which fillings have at most `max_gaps` gaps.
    pub fn unexplored(cells: usize, max_gaps: usize) -> Wastes {
        let mut gaps = vec![0_u8];
        for _ in 1..cells {
            let len = gaps.len();
            gaps = gaps.repeat(FILLINGS);
            gaps[..len].iter_mut().for_each(|gaps| *gaps += 1);
        }
        let entry = |gaps: usize| [if gaps > max_gaps { IMPOSSIBLE } else { MAX_WASTE }; 2];
        let word =
            |others: usize| std::array::from_fn(|first| entry(others + usize::from(first == 0 && cells > 0)));
        let by_gaps: Vec<Word> = (0..=cells).map(word).collect();
        let mut words = pages::table(gaps.len(), Word::default);
        words.iter_mut().zip(gaps).for_each(|(word, gaps)| *word = by_gaps[usize::from(gaps)]);
        Wastes(words)
    }

    pub fn entries_mut(&mut self) -> &mut [Entry] {
        self.0.as_flattened_mut()
    }

    /// For each filling, the first waste less the second, wrapped. They are written over the table, to save memory.
    pub fn into_differences(self) -> Vec<u8> {
        let (words, mut bytes) = (self.0.len(), self.0.into_flattened().into_flattened());
        for word in 0..words {
            let (entries, _) = bytes[word * size_of::<Word>()..][..size_of::<Word>()].as_chunks();
            let differences: [u8; ENTRIES_PER_WORD] = std::array::from_fn(|entry| {
                let [ahead, behind] = entries[entry];
                ahead.wrapping_sub(behind)
            });
            bytes[word * ENTRIES_PER_WORD..][..ENTRIES_PER_WORD].copy_from_slice(&differences);
        }
        bytes.truncate(words * ENTRIES_PER_WORD);
        bytes.shrink_to_fit();
        bytes
    }

    /// Lowers each entry to the least that a chain of rolls offers.
    pub fn settle(&mut self, cpu: impl Cpu, mut links: Vec<Link>, meter: &Meter) -> Result<(), Exhausted> {
        links.sort_by_key(|link| link.span());
        let (near, far) = links.split_at(links.partition_point(|link| link.span() <= CACHED_WORDS));
        let mut last_total = None;
        loop {
            far.iter().chain(far.iter().rev().skip(1)).for_each(|link| link.relax(cpu, &mut self.0));
            let mut total = 0;
            for block in self.0.chunks_mut(CACHED_WORDS) {
                near.iter().rev().chain(near.iter().skip(1)).for_each(|link| link.relax(cpu, block));
                total += checksum(block);
                meter.spend((block.len() / WORDS_PER_NODE) as u64)?;
            }
            if last_total.replace(total) == Some(total) {
                return Ok(());
            }
        }
    }
}

/// Bytes only fall, so any sum of them shows a change.
fn checksum(words: &[Word]) -> u128 {
    let (chunks, _) = words.as_flattened().as_flattened().as_chunks();
    chunks.iter().map(|&bytes| u128::from(u64::from_ne_bytes(bytes))).sum()
}

impl Link {
    fn leads_outside(&self) -> bool {
        self.rolled[0] == 0
    }

    /// The table falls into blocks of this many words, and no roll of this link leaves its block.
    fn span(&self) -> usize {
        FILLINGS * self.weights[usize::from(!self.leads_outside())] / ENTRIES_PER_WORD
    }

    fn relax(&self, cpu: impl Cpu, words: &mut [Word]) {
        let [low, high] = self.weights.map(|weight| (weight / ENTRIES_PER_WORD).min(words.len()));
        let rolled = self.rolled.map(|index| index / ENTRIES_PER_WORD);
        cpu.enabled(
            #[inline(always)]
            || match low {
                0 => self.relax_first_cell(cpu, words, high, rolled),
                // Short runs are much faster when their length is a constant.
                1 => self.relax_runs(cpu, words, [1, high], rolled),
                _ => self.relax_runs(cpu, words, [low, high], rolled),
            },
        );
    }

    /// A roll links two runs of `low` words.
    #[inline(always)]
    fn relax_runs(&self, cpu: impl Cpu, words: &mut [Word], [low, high]: [usize; 2], rolled: [usize; FACES]) {
        let wastes = self.wastes.map(|waste| both_ways([waste; ENTRIES_PER_WORD]));
        for block in words.chunks_mut(FILLINGS * high) {
            let mut first = 0;
            while first < high {
                for face in 0..FACES {
                    let runs = [(face + 1) * low, rolled[face]].map(|run| first + run..first + run + low);
                    let [before, after] = block.get_disjoint_mut(runs).expect("a roll changes the filling");
                    for (before, after) in before.iter_mut().zip(after) {
                        [*before, *after] = relaxed(cpu, [*before, *after], &wastes[face]);
                    }
                }
                first += FILLINGS * low;
            }
        }
    }

    /// The faces on the first cell share a word. The entries to which they roll are gathered into another.
    #[inline(always)]
    fn relax_first_cell(&self, cpu: impl Cpu, words: &mut [Word], high: usize, rolled: [usize; FACES]) {
        let mut wastes = Word::default();
        wastes[1..=FACES].copy_from_slice(&self.wastes);
        let wastes = both_ways(wastes);
        for block in words.chunks_mut(FILLINGS * high) {
            for first in 0..high {
                let mut after = [[IMPOSSIBLE; 2]; ENTRIES_PER_WORD];
                (0..FACES).for_each(|face| after[face + 1] = block[first + rolled[face]][0]);
                [block[first], after] = relaxed(cpu, [block[first], after], &wastes);
                if self.leads_outside() {
                    // There the face is forgotten, so all six lead to one entry.
                    let least = |end| after[1..=FACES].iter().map(|entry| entry[end]).fold(u8::MAX, u8::min);
                    block[first][0] = [least(0), least(1)];
                } else {
                    (0..FACES).for_each(|face| block[first + rolled[face]][0] = after[face + 1]);
                }
            }
        }
    }
}

fn both_ways(wastes: Word) -> [Word; 2] {
    [wastes, wastes.map(|[ahead, behind]| [behind, ahead])]
}

#[inline(always)]
fn relaxed(cpu: impl Cpu, [before, after]: [Word; 2], wastes: &[Word; 2]) -> [Word; 2] {
    [cpu.lowered(before, after, wastes[0]), cpu.lowered(after, before, wastes[1])]
}

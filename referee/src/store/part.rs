//! What marks results as only some shards of a run: which shards, and of what whole.
//! `run` deals out cases, and `grade` submissions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Shard;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Part {
    /// In rising order. There are several only after a merge that lacked some.
    pub shards: Vec<Shard>,
    /// A digest of the solvers' names and the cases of the whole run, which all of its shards share.
    pub whole: String,
}

impl Part {
    /// `cases` gives each one's id and digest.
    pub fn new<'a>(
        shard: Shard,
        solvers: impl IntoIterator<Item = &'a str>,
        cases: impl IntoIterator<Item = (&'a str, String)>,
    ) -> Self {
        let mut whole = Sha256::new();
        solvers.into_iter().for_each(|solver| whole.update(format!("{solver}\0")));
        cases.into_iter().for_each(|(id, digest)| whole.update(format!("{id}\0{digest}\0")));
        Self { shards: vec![shard], whole: format!("{:.16x}", whole.finalize()) }
    }

    /// A test for `retain` that keeps this part's items, when it is asked once about each item of the whole.
    pub fn dealer<T>(&self) -> impl FnMut(&T) -> bool {
        let mut indices = 0..;
        move |_| indices.next().is_some_and(|index| self.shards.iter().any(|shard| shard.takes(index)))
    }

    /// Where in the whole each of this part's items stands.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        // Without a shard there is no item, and the search for one would never end.
        let turns = (0..).take_while(|_| !self.shards.is_empty());
        turns.flat_map(|nth| self.shards.iter().map(move |shard| shard.index_of(nth)))
    }
}

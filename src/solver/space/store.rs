//! Packed states in an arena, with an open-addressed index over them.
//!
//! Whole keys are compared, never only hashes: one collision would falsify a proof.

use crate::solver::meter::{Lease, Meter, Stop};

/// A stored state, numbered in the order of arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u32);

/// About this many words make a chunk of the arena. Growing by chunks never copies the whole.
const CHUNK_WORDS: usize = 1 << 16;
const FIRST_SLOTS: usize = 256;

/// A set of keys of one length, each with `NOTES` words for the search to use.
pub struct Store<const NOTES: usize> {
    key_words: usize,
    chunk_bits: u32,
    chunks: Vec<Vec<u32>>,
    len: u32,
    /// Zero, or a node's number plus one in the low bits that the table's size needs. The bits
    /// left over hold part of its hash, which spares nearly every look at a wrong key.
    slots: Vec<u32>,
    lease: Lease,
}

impl<const NOTES: usize> Store<NOTES> {
    pub fn new(key_words: usize, lease: Lease) -> Self {
        let chunk_bits = (CHUNK_WORDS / (key_words + NOTES)).max(1).ilog2();
        Self {
            key_words,
            chunk_bits,
            chunks: Vec::new(),
            len: 0,
            slots: vec![0; FIRST_SLOTS],
            lease,
        }
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    #[inline]
    fn locate(&self, node: NodeId) -> (usize, usize) {
        let within = node.0 as usize & !(!0 << self.chunk_bits);
        ((node.0 >> self.chunk_bits) as usize, within * (self.key_words + NOTES))
    }

    #[inline]
    pub fn key(&self, node: NodeId) -> &[u32] {
        let (chunk, start) = self.locate(node);
        &self.chunks[chunk][start..][..self.key_words]
    }

    #[inline]
    pub fn notes(&self, node: NodeId) -> [u32; NOTES] {
        let (chunk, start) = self.locate(node);
        std::array::from_fn(|index| self.chunks[chunk][start + self.key_words + index])
    }

    #[inline]
    pub fn set_notes(&mut self, node: NodeId, notes: [u32; NOTES]) {
        let (chunk, start) = self.locate(node);
        self.chunks[chunk][start + self.key_words..][..NOTES].copy_from_slice(&notes);
    }

    /// The nodes from `node` back to its root, if the first note of each is its parent and a root
    /// is its own.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let parent = |&node: &NodeId| Some(NodeId(self.notes(node)[0])).filter(|&up| up != node);
        std::iter::successors(Some(node), parent)
    }

    #[inline]
    pub fn find(&self, key: &[u32]) -> Option<NodeId> {
        let mask = self.slots.len() as u32 - 1;
        let (mut slot, tag) = probe_start(key, mask);
        loop {
            let entry = self.slots[slot as usize];
            if entry == 0 {
                return None;
            }
            let node = NodeId((entry & mask) - 1);
            if entry & !mask == tag && self.key(node).iter().zip(key).all(|(a, b)| a == b) {
                return Some(node);
            }
            slot = (slot + 1) & mask;
        }
    }

    /// Adds a key that [`Self::find`] did not find. If it stops, the store is unchanged.
    #[inline]
    pub fn add(
        &mut self,
        key: &[u32],
        notes: [u32; NOTES],
        meter: &mut Meter,
    ) -> Result<NodeId, Stop> {
        if self.len() >= self.slots.len() / 4 * 3 {
            self.widen_index(meter)?;
        }
        let node = NodeId(self.len);
        let (chunk, _) = self.locate(node);
        if chunk == self.chunks.len() {
            // The first chunk grows gradually, so that an easy level stays small.
            let words = if chunk == 0 { 0 } else { (self.key_words + NOTES) << self.chunk_bits };
            self.lease.grow(words * size_of::<u32>())?;
            self.chunks.push(Vec::with_capacity(words));
        }
        let chunk = &mut self.chunks[chunk];
        self.lease.reserve(chunk, key.len() + NOTES)?;
        chunk.extend(key.iter().copied().chain(notes));
        self.len += 1;
        enter(&mut self.slots, key, node);
        Ok(node)
    }

    #[cold]
    fn widen_index(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let size = self.slots.len() * if self.slots.len() < 1 << 16 { 4 } else { 2 };
        u32::try_from(size).map_err(|_| Stop::Memory)?;
        self.lease.grow(size * size_of::<u32>())?;
        let mut slots = vec![0; size];
        let entered = (0..self.len).map(NodeId).try_for_each(|node| {
            enter(&mut slots, self.key(node), node);
            meter.work(10 + self.key_words)
        });
        if entered.is_ok() {
            std::mem::swap(&mut self.slots, &mut slots);
        }
        self.lease.shrink(slots.len() * size_of::<u32>());
        entered
    }
}

#[inline]
fn enter(slots: &mut [u32], key: &[u32], node: NodeId) {
    let mask = slots.len() as u32 - 1;
    let (mut slot, tag) = probe_start(key, mask);
    while slots[slot as usize] != 0 {
        slot = (slot + 1) & mask;
    }
    slots[slot as usize] = tag | (node.0 + 1);
}

/// The first slot to try for `key`, and its tag.
#[inline]
fn probe_start(key: &[u32], mask: u32) -> (u32, u32) {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |hash: u64, word: u32| (hash.rotate_left(29) ^ u64::from(word)).wrapping_mul(ODD);
    let hash = key.iter().fold(0, |hash, &word| mix(hash, word));
    let hash = (mix(hash, 0) >> 32) as u32;
    (hash & mask, hash & !mask)
}

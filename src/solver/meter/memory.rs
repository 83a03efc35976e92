//! The memory limit, as a pool from which each large table leases its bytes.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::stop::Stop;
use crate::solver::limits::Limits;

/// The bytes that one solver may hold. Clones share one pool.
#[derive(Clone)]
pub struct Memory(Arc<Pool>);

struct Pool {
    limit: AtomicUsize,
    used: AtomicUsize,
}

/// How much of the pool one lease may take.
#[derive(Clone, Copy)]
pub struct Portion {
    /// It is one in so many parts of the limit,
    pub parts: usize,
    /// and at most so many bytes.
    pub most: usize,
}

impl Portion {
    pub const ALL: Self = Self { parts: 1, most: usize::MAX };

    pub fn of(self, limit: usize) -> usize {
        self.most.min(limit / self.parts)
    }
}

/// A claim on the pool, given back when dropped. Grow it before the allocation that it covers.
pub struct Lease {
    memory: Memory,
    portion: Portion,
    bytes: usize,
}

impl Default for Memory {
    fn default() -> Self {
        let limit = AtomicUsize::new(Limits::default().memory);
        Self(Arc::new(Pool { limit, used: AtomicUsize::new(0) }))
    }
}

impl Memory {
    pub fn limit(&self) -> usize {
        self.0.limit.load(Relaxed)
    }

    pub fn used(&self) -> usize {
        self.0.used.load(Relaxed)
    }

    pub fn set_limit(&self, bytes: usize) {
        self.0.limit.store(bytes, Relaxed);
    }

    pub fn lease(&self, portion: Portion) -> Lease {
        Lease { memory: self.clone(), portion, bytes: 0 }
    }
}

impl Lease {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The limit of the whole pool.
    pub fn limit(&self) -> usize {
        self.memory.limit()
    }

    /// The most that this lease may grow to.
    pub fn most(&self) -> usize {
        self.portion.of(self.limit())
    }

    pub fn grow(&mut self, bytes: usize) -> Result<(), Stop> {
        if self.bytes.saturating_add(bytes) > self.most() {
            return Err(Stop::Memory);
        }
        let limit = self.limit();
        let fits = |used: usize| used.checked_add(bytes).filter(|&total| total <= limit);
        self.memory.0.used.fetch_update(Relaxed, Relaxed, fits).map_err(|_| Stop::Memory)?;
        self.bytes += bytes;
        Ok(())
    }

    /// Grows the claim to `bytes`, unless it is that large already.
    pub fn grow_to(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.bytes { self.grow(bytes - self.bytes) } else { Ok(()) }
    }

    pub fn shrink(&mut self, bytes: usize) {
        let bytes = bytes.min(self.bytes);
        self.memory.0.used.fetch_sub(bytes, Relaxed);
        self.bytes -= bytes;
    }

    /// Makes room in `list` for `more` items, at this lease's expense.
    #[inline]
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if list.capacity() - list.len() < more {
            let added = more.max(list.capacity() / 2).max(16);
            self.grow(added * size_of::<T>())?;
            list.reserve_exact(list.capacity() - list.len() + added);
        }
        Ok(())
    }

    /// Pads `list` to at least `length`, at this lease's expense.
    #[inline]
    pub fn lengthen<T: Default>(&mut self, list: &mut Vec<T>, length: usize) -> Result<(), Stop> {
        if list.len() < length {
            self.reserve(list, length - list.len())?;
            list.resize_with(length, T::default);
        }
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}

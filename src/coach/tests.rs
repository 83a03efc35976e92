//! The coach against the plain search.

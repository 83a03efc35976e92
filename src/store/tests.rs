//! Saving and loading, with real files.

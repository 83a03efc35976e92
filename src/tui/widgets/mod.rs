//! Parts that several screens draw with. None knows of a screen.

pub mod caption;
pub mod field;
pub mod figure;
pub mod footer;
pub mod header;
pub mod list;
pub mod page;
pub mod regions;
pub mod verdict;

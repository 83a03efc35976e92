//! From a bound on the waste to a bound on the pushes.

use super::nogoods::Nogood;
use crate::rules::Pushes;
use crate::solver::bounds::Prices;
use crate::solver::findings::Findings;

/// Records that every solution wastes at least `waste`.
pub fn prove_waste(prices: &Prices, waste: u32, findings: &Findings) {
    if waste >= Nogood::DEAD {
        findings.prove_nothing_shorter();
    } else {
        findings.prove_at_least(Pushes(prices.base() + waste));
    }
}

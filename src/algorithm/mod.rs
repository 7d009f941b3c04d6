//! Learning rules. Each is one file that implements `LearningRule`, and one variant of `Algorithm`.

mod adaptive_radius;
mod classic;
mod kohonen;
mod neighborhood;
mod rule;
mod schedule;
mod trace;

pub(crate) use classic::Classic;
pub(crate) use kohonen::Kohonen;
pub use schedule::Schedule;
pub use trace::{Message, StepTrace, UpdateExplanation};

use rule::LearningRule;

/// A learning rule, with its state part-way through a run.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a run has one, and a box would add a load to each step")]
pub(crate) enum Algorithm {
    Classic(Classic),
    Kohonen(Kohonen),
}

impl Algorithm {
    pub fn as_rule(&self) -> &dyn LearningRule {
        match self {
            Self::Classic(rule) => rule,
            Self::Kohonen(rule) => rule,
        }
    }

    pub fn as_rule_mut(&mut self) -> &mut dyn LearningRule {
        match self {
            Self::Classic(rule) => rule,
            Self::Kohonen(rule) => rule,
        }
    }
}

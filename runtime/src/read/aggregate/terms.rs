//! What must be collected for a list of measures, and how the measures follow from it.

use edmcp_contract::Value;
use rust_decimal::{Decimal, RoundingStrategy};

use crate::query::{Aggregation, Function, Measure, Path};

/// The fewest decimals of an average.
const AVERAGE_DECIMALS: u32 = 6;

/// A figure whose values for two sets of rows give its value for both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Rows,
    Present(Path),
    Sum(Path),
    Min(Path),
    Max(Path),
    Distinct(Path),
}

#[derive(Debug, Default)]
pub struct Terms {
    pub all: Vec<Term>,
    pub formulas: Vec<Formula>,
}

/// A measure, from terms by their index.
#[derive(Debug)]
pub enum Formula {
    Term(usize),
    Average {
        sum: usize,
        count: usize,
    },
    /// A foreign-currency amount is 0 in a group of local-currency documents; its twin holds the amount there.
    ForeignOrLocal {
        witness: [usize; 2],
        foreign: Box<Formula>,
        local: Box<Formula>,
    },
}

impl Term {
    pub fn path(&self) -> Option<Path> {
        match *self {
            Self::Rows => None,
            Self::Present(path) | Self::Sum(path) | Self::Min(path) | Self::Max(path) | Self::Distinct(path) => {
                Some(path)
            }
        }
    }
}

impl Terms {
    pub fn of(aggregation: &Aggregation) -> Self {
        let mut terms = Self::default();
        let formulas = aggregation.measures.iter().map(|measure| match *measure {
            Measure::Rows => Formula::Term(terms.index(Term::Rows)),
            Measure::Of(function, path) => terms.with_twin(function, path),
        });
        Self { formulas: formulas.collect(), all: terms.all }
    }

    fn with_twin(&mut self, function: Function, path: Path) -> Formula {
        let foreign = self.formula(function, path);
        let Some(twin) = path.local_twin().filter(|_| function.keeps_unit()) else { return foreign };
        let witness = [Term::Min, Term::Max].map(|extreme| self.index(extreme(twin.witness)));
        let local = self.formula(function, twin.amount);
        Formula::ForeignOrLocal { witness, foreign: foreign.into(), local: local.into() }
    }

    fn formula(&mut self, function: Function, path: Path) -> Formula {
        let term = match function {
            Function::Avg => {
                return Formula::Average { sum: self.index(Term::Sum(path)), count: self.index(Term::Present(path)) };
            }
            Function::Sum => Term::Sum,
            Function::Count => Term::Present,
            Function::Min => Term::Min,
            Function::Max => Term::Max,
            Function::CountDistinct => Term::Distinct,
        };
        Formula::Term(self.index(term(path)))
    }

    fn index(&mut self, term: Term) -> usize {
        self.all.iter().position(|other| *other == term).unwrap_or_else(|| {
            self.all.push(term);
            self.all.len() - 1
        })
    }
}

impl Formula {
    pub fn evaluate(&self, terms: &[Value]) -> Value {
        let number = |index: &usize| match terms.get(*index) {
            Some(Value::Number(number)) => number.normalize(),
            _ => Decimal::ZERO,
        };
        match self {
            Self::Term(index) => terms.get(*index).cloned().unwrap_or_default(),
            Self::Average { sum, count } => number(sum).checked_div(number(count)).map_or(Value::Null, |average| {
                let decimals = AVERAGE_DECIMALS.max(number(sum).scale());
                Value::Number(average.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero))
            }),
            Self::ForeignOrLocal { witness, local, .. }
                if witness.iter().map(number).all(|extreme| extreme.is_zero()) =>
            {
                local.evaluate(terms)
            }
            Self::ForeignOrLocal { foreign, .. } => foreign.evaluate(terms),
        }
    }
}

//! Homework: a table of jobs as it is typed or pasted, and everything that is derived from it.
//!
//! Nothing here lists the orders. Their titles, rules and inputs come from the engine's descriptions.
//!
//! ```
//! use schedlab_teaching::homework::{Answer, Column, Field, Sheet};
//!
//! let mut sheet = Sheet::default();
//! sheet.set_text(Field::Cell { row: 0, column: Column::Burst }, "x");
//! assert_eq!(Answer::new(&sheet).unwrap_err().0[0].path, "jobs.0.size");
//! ```

mod document;
mod editor;
mod field;
mod paste;
mod ranking;
mod sheet;

pub use editor::SheetEditor;
pub use field::{Column, Field, Setting};
pub use paste::{ImportedTable, Paste};
pub use ranking::{Ranking, RankingRow};
pub use sheet::Sheet;

use crate::solution::{Convention, Decision, Solution, Tie};
use schedlab_engine::scenario::{Order, OrderInput};
use schedlab_engine::{Document, Problems, Scenario};
use schedlab_player::{FigureOptions, link};
use serde_json::Value;
use std::sync::Arc;

/// The orders that homework offers. One that compares source instances is omitted: on one list of jobs it is FIFO.
pub fn list_orders() -> impl Iterator<Item = Order> {
    Order::ALL.iter().copied().filter(|order| !order.uses(OrderInput::Copies))
}

/// The complete answer to a [`Sheet`].
#[derive(Clone, Debug)]
pub struct Answer {
    document: Value,
    pub solution: Arc<Solution>,
    pub decisions: Vec<Decision>,
    pub conventions: Vec<Convention>,
}

impl Answer {
    /// A problem with one input has that [`Field::path`].
    pub fn new(sheet: &Sheet) -> Result<Self, Problems> {
        let document = sheet.to_document()?;
        let solution = Solution::new(&Scenario::from_json(&document)?)?;
        let decisions = solution.list_decisions();
        let conventions = solution.list_conventions(&decisions);
        Ok(Self { document, solution: Arc::new(solution), decisions, conventions })
    }

    /// The ties of all conventions.
    pub fn list_ties(&self) -> Vec<Tie> {
        self.conventions.iter().flat_map(|convention| convention.ties.clone()).collect()
    }

    /// The state of a link that opens the same problem in the playground.
    pub fn to_link_state(&self) -> Document {
        link::to_json(&self.document.clone().into(), &FigureOptions::default())
    }
}

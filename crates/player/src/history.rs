//! Undo and redo stacks.

use std::collections::VecDeque;

const MAX_UNDO_STEPS: usize = 200;

#[derive(Debug, Default)]
pub struct History<T> {
    undo_stack: VecDeque<T>,
    redo_stack: Vec<T>,
    /// The drag or typing that made the last change. Further changes with this gesture extend the same step.
    gesture: Option<String>,
}

impl<T> History<T> {
    /// Records the state that precedes a change.
    pub fn record_step(&mut self, previous: T, gesture: Option<String>) {
        if gesture.is_none() || gesture != self.gesture {
            if self.undo_stack.len() == MAX_UNDO_STEPS {
                self.undo_stack.pop_front();
            }
            self.undo_stack.push_back(previous);
        }
        self.redo_stack.clear();
        self.gesture = gesture;
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    /// Returns the state to restore, and saves `current` for redo.
    pub fn undo_step(&mut self, current: T) -> Option<T> {
        self.end_gesture();
        let previous = self.undo_stack.pop_back()?;
        self.redo_stack.push(current);
        Some(previous)
    }

    /// Returns the state to restore, and saves `current` for undo.
    pub fn redo_step(&mut self, current: T) -> Option<T> {
        self.end_gesture();
        let next = self.redo_stack.pop()?;
        self.undo_stack.push_back(current);
        Some(next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gesture_is_one_step() {
        let mut history = History::default();
        history.record_step(1, Some("workers".into()));
        history.record_step(2, Some("workers".into()));
        history.end_gesture();
        history.record_step(3, Some("workers".into()));
        assert_eq!(history.undo_step(4), Some(3));
        assert_eq!(history.undo_step(3), Some(1));
        assert_eq!(history.undo_step(1), None);
        assert_eq!(history.redo_step(1), Some(3));
        history.record_step(3, None);
        assert!(!history.can_redo());
    }

    #[test]
    fn the_oldest_steps_are_discarded_beyond_the_limit() {
        let mut history = History::default();
        for state in 0..MAX_UNDO_STEPS + 5 {
            history.record_step(state, None);
        }
        assert_eq!(std::iter::from_fn(|| history.undo_step(0)).last(), Some(5));
    }
}

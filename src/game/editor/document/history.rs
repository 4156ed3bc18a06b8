//! The steps that can be undone and redone.
//!
//! One step is a stroke: all the changes of one drag of the brush, or of one spell of typing.

use super::work::Work;

#[derive(Default)]
pub struct History {
    past: Vec<Work>,
    future: Vec<Work>,
    /// While this holds, changes join the last step.
    in_stroke: bool,
}

impl History {
    /// Notes a change, given the work as it was before it.
    pub fn record(&mut self, before: Work) {
        if !self.in_stroke {
            self.past.push(before);
        }
        self.future.clear();
        self.in_stroke = true;
    }

    pub fn end_stroke(&mut self) {
        self.in_stroke = false;
    }

    /// The work as it was one step before `current`, if there is such a step.
    pub fn undo(&mut self, current: &Work) -> Option<Work> {
        self.end_stroke();
        let earlier = self.past.pop()?;
        self.future.push(current.clone());
        Some(earlier)
    }

    /// The work as it was one step after `current`, if that step was undone.
    pub fn redo(&mut self, current: &Work) -> Option<Work> {
        self.end_stroke();
        let later = self.future.pop()?;
        self.past.push(current.clone());
        Some(later)
    }
}

//! A level as it was typed, with the place of each part, before it is checked as a whole.

use super::{diagnostic::Span, legend::Legend, lesson::Lesson, picture::Picture, text::Text};
use crate::rules::{Goal, Setup};

/// A field that could not be read has its default here, and an error in the reader.
pub(super) struct Draft {
    pub setup: Setup,
    pub id: Option<String>,
    pub name: Option<Text>,
    pub seed: Option<u64>,
    pub win_rate: Option<f64>,
    pub tutorial: Vec<(Lesson, Span)>,
    pub picture: Picture,
    pub legend: Legend,
    /// Whether `picture` and `legend` lack something that was typed, so that writing them back
    /// would lose it.
    pub is_picture_misread: bool,
    /// In the order of the setup's goals.
    pub goal_spans: Vec<Span>,
    /// The span of each field's value, by the field's name.
    pub field_spans: Vec<(&'static str, Span)>,
}

impl Draft {
    /// The span of the first of these fields that the level has, or else that of its board.
    pub fn span_of(&self, names: &[&str]) -> Span {
        for name in names.iter().chain(&["board", "size"]) {
            if let Some((_, span)) = self.field_spans.iter().find(|(known, _)| known == name) {
                return span.clone();
            }
        }
        Span::default()
    }

    /// The span of `board`, or of `size`.
    pub fn board_span(&self) -> Span {
        self.span_of(&[])
    }

    pub fn goals(&self) -> impl Iterator<Item = (Goal, Span)> {
        let goals = self.setup.goals.iter().copied();
        goals.zip(self.goal_spans.iter().cloned())
    }
}

//! The frame that every dialog has: a title, a body, a row of buttons and a way to close it.

use bevy::prelude::*;

use super::{Element, PINK, ScrollList, Widgets, colors::darker, column, row};
use crate::{
    art::Icon,
    game::{look::TextSize, messages::Navigation},
};

/// A title of more characters than this is set smaller.
const LONGEST_LARGE_TITLE: usize = 16;

impl Widgets<'_> {
    /// A dialog's panel. Its body scrolls if the window is too low for it.
    pub fn panel(
        &self,
        title: &str,
        body: impl IntoIterator<Item = Element>,
        buttons: impl IntoIterator<Item = Element>,
    ) -> Element {
        let parts = [
            title_ribbon(self, title),
            scrolling_body(body),
            row(10.0, buttons).wraps(),
            close_button(self),
        ];
        let width = if self.viewport.is_wide() { 440 } else { 350 };
        self.card(column(8.0, parts))
            .padded(12.0, 12.0)
            .bordered(self.accent(), 5.0)
            .rounded(30.0)
            .width(px(width))
            .min_height(px(0))
            .shrinkable()
            .style(|node| node.margin.top = px(24))
    }
}

fn title_ribbon(widgets: &Widgets, title: &str) -> Element {
    let size = if title.chars().count() > LONGEST_LARGE_TITLE {
        TextSize::Label
    } else {
        TextSize::Heading
    };
    let title = widgets.title(title, size, darker(widgets.accent(), 0.5));
    let ribbon = widgets
        .glossy(widgets.accent(), 20.0, [title])
        .padded(22.0, 6.0)
        .min_width(px(190))
        .max_width(percent(84));
    // The ribbon overflows a low row upward. A negative margin would collapse the panel's height.
    row(0.0, [ribbon])
        .wide()
        .height(px(16))
        .aligned(AlignItems::End)
}

fn scrolling_body(body: impl IntoIterator<Item = Element>) -> Element {
    column(8.0, body)
        .wide()
        .padded(4.0, 4.0)
        .min_height(px(0))
        .shrinkable()
        .justified(JustifyContent::Start)
        .style(|node| node.overflow = Overflow::scroll_y())
        .with(ScrollList::default())
}

/// It overhangs the panel's top right corner.
fn close_button(widgets: &Widgets) -> Element {
    widgets
        .round_button(Navigation::Back, PINK, Icon::IconClose)
        .style(|node| {
            node.position_type = PositionType::Absolute;
            node.top = px(-22);
            node.right = px(-12);
        })
}

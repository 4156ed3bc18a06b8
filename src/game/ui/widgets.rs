//! The texts, icons, buttons and frames that every screen is made of.

use std::f32::consts::PI;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Button, Element,
    colors::{CREAM, GOLD, GREEN, INK, darker, lighter},
    row,
};
use crate::{
    art::{Drawing, Icon, OwnFont},
    game::{
        launch::Levels,
        locale::Locale,
        look::{Fonts, Pictures, Scenery, TextSize, Viewport, color},
        messages::Action,
        player::Profile,
    },
};

/// The side of the smallest button: a finger's width at the smallest scale.
const TOUCH_SIZE: f32 = 48.0;
/// Units between a page's content and the edge of the safe area.
const PAGE_MARGIN: f32 = 8.0;
/// A Chinese text of more characters than this may break between any two.
const LONGEST_UNBROKEN_CHINESE: usize = 12;

/// Makes widgets in the current language, world and window.
#[derive(SystemParam)]
pub struct Widgets<'w> {
    pub pictures: Res<'w, Pictures>,
    fonts: Res<'w, Fonts>,
    pub locale: Res<'w, Locale>,
    pub viewport: Res<'w, Viewport>,
    pub profile: Res<'w, Profile>,
    pub levels: Res<'w, Levels>,
    pub scenery: Res<'w, Scenery>,
}

impl Widgets<'_> {
    pub fn say(&self, id: &str) -> String {
        self.locale.say(id)
    }

    /// The colour of the world on show.
    pub fn accent(&self) -> Color {
        color(self.scenery.accent)
    }

    pub fn text(&self, text: impl Into<String>, size: TextSize, color: Color) -> Element {
        let text = text.into();
        let font = self.fonts.font(&text, size);
        let layout = TextLayout::new(Justify::Center, line_break(&text));
        Element::text(text).with((font, layout, TextColor(color)))
    }

    /// White text with a shadow.
    pub fn label(&self, text: impl Into<String>, size: TextSize) -> Element {
        self.text(text, size, Color::WHITE).with(TextShadow {
            offset: Vec2::new(0.0, size.units() / 12.0),
            color: INK.with_alpha(0.7),
        })
    }

    /// White text with an outline.
    ///
    /// Bevy draws no outlines. This one is copies of the text around half a circle, each of which
    /// casts its shadow on the other half.
    pub fn title(&self, text: &str, size: TextSize, outline: Color) -> Element {
        let copies: u8 = if size <= TextSize::Label { 4 } else { 6 };
        let thickness = size.units() / 10.0;
        let mut title = Element::empty().shrinkable().max_width(percent(100));
        for index in 0..copies {
            let angle = f32::from(index) / f32::from(copies) * PI;
            let offset = Vec2::from_angle(angle) * thickness;
            // The outline sits a little low, which gives the letters depth.
            let shift = Val2::px(offset.x, offset.y + 0.35 * thickness);
            let shadow = TextShadow {
                offset: -2.0 * offset,
                color: outline,
            };
            let copy = self.text(text, size, outline).covering();
            title.push(copy.with((UiTransform::from_translation(shift), shadow)));
        }
        title.push(self.text(text, size, Color::WHITE));
        title
    }

    pub fn icon(&self, drawing: impl Into<Drawing>, size: f32) -> Element {
        self.tinted_icon(drawing, size, Color::WHITE)
    }

    pub fn tinted_icon(&self, drawing: impl Into<Drawing>, size: f32, tint: Color) -> Element {
        let image =
            ImageNode::from_atlas_image(self.pictures.atlas.clone(), self.pictures.slot(drawing));
        Element::image(image.with_color(tint)).size(size, size)
    }

    /// A rounded, shiny plate of one colour, with its children in a row.
    pub fn glossy(
        &self,
        color: Color,
        radius: f32,
        children: impl IntoIterator<Item = Element>,
    ) -> Element {
        let highlight = Element::empty()
            .filled(Color::WHITE.with_alpha(0.16), radius * 0.7)
            .at(radius * 0.3, 3.0)
            .style(|node| node.right = px(radius * 0.3))
            .height(percent(42));
        row(8.0, [highlight])
            .holding(children)
            .shaded(lighter(color, 0.22), color, radius)
            .bordered(darker(color, 0.35), 2.0)
            .style(|node| node.border.bottom = px(5))
    }

    pub fn button(
        &self,
        action: impl Into<Action>,
        color: Color,
        icon: Option<Icon>,
        text: &str,
    ) -> Element {
        let mut content = Vec::new();
        if let Some(icon) = icon {
            content.push(self.icon(icon, 26.0));
        }
        content.push(self.label(text, TextSize::Label).unshrinkable());
        self.glossy(color, 22.0, content)
            .padded(18.0, 0.0)
            .height(px(52))
            .min_width(px(120))
            .with(Button::new(action))
    }

    /// The large button that has the focus at first.
    pub fn main_button(&self, action: impl Into<Action>, icon: Icon, text: &str) -> Element {
        let icon = self.icon(icon, 32.0);
        let label = self.label(text, TextSize::Heading).unshrinkable();
        self.glossy(GREEN, 28.0, [icon, label])
            .padded(24.0, 0.0)
            .height(px(62))
            .min_width(px(190))
            .with(Button {
                action: action.into(),
                is_main: true,
            })
    }

    pub fn round_button(
        &self,
        action: impl Into<Action>,
        color: Color,
        drawing: impl Into<Drawing>,
    ) -> Element {
        let drawing = drawing.into();
        // A plain symbol needs a margin, but a picture, such as a booster's, fills the button.
        let is_symbol = drawing.to_string().starts_with("icon-");
        let icon = self.icon(drawing, if is_symbol { 27.0 } else { 38.0 });
        self.glossy(color, TOUCH_SIZE / 2.0, [icon])
            .size(TOUCH_SIZE, TOUCH_SIZE)
            .with(Button::new(action))
    }

    /// The room that a round button would take.
    pub fn round_button_gap(&self) -> Element {
        Element::empty().size(TOUCH_SIZE, TOUCH_SIZE)
    }

    /// A small count at a round button's corner.
    pub fn badge(&self, text: String, color: Color) -> Element {
        row(0.0, [self.text(text, TextSize::Caption, Color::WHITE)])
            .filled(color, 11.0)
            .bordered(Color::WHITE, 1.5)
            .padded(4.0, 0.0)
            .at(26.0, 26.0)
            .height(px(21))
            .min_width(px(21))
    }

    /// Gives its content a pale background and a border.
    pub fn card(&self, content: Element) -> Element {
        content
            .shaded(CREAM, lighter(self.accent(), 0.84), 20.0)
            .bordered(self.accent(), 3.0)
    }

    /// A tinted part of a card.
    pub fn inset(&self, content: Element) -> Element {
        content
            .filled(self.accent().with_alpha(0.1), 14.0)
            .padded(10.0, 6.0)
    }

    /// Three stars, of which those earned are lit.
    pub fn stars(&self, earned: u8, size: f32) -> Element {
        let mut stars = Element::empty();
        for index in 0..3 {
            let icon = if index < earned {
                Icon::Star
            } else {
                Icon::StarEmpty
            };
            stars.push(self.icon(icon, size));
        }
        stars
    }

    /// A bar that is as full as `fill` is wide.
    pub fn progress_bar(&self, fill: Element) -> Element {
        let fill = fill
            .shaded(lighter(GOLD, 0.4), GOLD, 6.0)
            .height(percent(100));
        row(0.0, [fill])
            .filled(INK.with_alpha(0.55), 7.0)
            .padded(2.0, 2.0)
            .wide()
            .height(px(13))
            .justified(JustifyContent::Start)
    }

    /// Spreads its content over the whole window, clear of any notches.
    pub fn page(&self, content: Element) -> Element {
        let [left, top, right, bottom] = self.viewport.insets;
        let padding = UiRect {
            left: px(left + PAGE_MARGIN),
            right: px(right + PAGE_MARGIN),
            top: px(top + PAGE_MARGIN),
            bottom: px(bottom + PAGE_MARGIN),
        };
        content.covering().style(|node| node.padding = padding)
    }
}

/// Chinese has no spaces to break at.
fn line_break(text: &str) -> LineBreak {
    let is_chinese = OwnFont::for_text(text) == OwnFont::Chinese;
    if is_chinese && text.chars().count() > LONGEST_UNBROKEN_CHINESE {
        LineBreak::AnyCharacter
    } else {
        LineBreak::WordBoundary
    }
}

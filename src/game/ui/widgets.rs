//! The game's widgets.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Button, Element, Scrolls, column, row};
use crate::{
    art::{Drawing, Icon, OwnFont},
    game::{
        launch::Levels,
        locale::Locale,
        look::{Fonts, Pictures, Scenery, TextSize, Viewport, color},
        messages::{Action, Navigation},
        player::Profile,
    },
};

pub const INK: Color = Color::srgb(0.27, 0.1, 0.4);
pub const VIOLET: Color = Color::srgb(0.5, 0.27, 0.85);
const CREAM: Color = Color::srgb(1.0, 0.97, 0.9);
pub const GREEN: Color = Color::srgb(0.25, 0.75, 0.15);
pub const PINK: Color = Color::srgb(0.95, 0.25, 0.58);
pub const BLUE: Color = Color::srgb(0.13, 0.56, 0.95);
pub const GOLD: Color = Color::srgb(1.0, 0.78, 0.1);

/// The side of the smallest button: a finger's width at the smallest scale.
pub const TOUCH: f32 = 48.0;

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

fn lighter(color: Color, by: f32) -> Color {
    color.to_srgba().mix(&Srgba::WHITE, by).into()
}

fn darker(color: Color, by: f32) -> Color {
    color
        .to_srgba()
        .mix(&Srgba::rgb(0.12, 0.02, 0.2), by)
        .into()
}

impl Widgets<'_> {
    pub fn say(&self, id: &str) -> String {
        self.locale.say(id)
    }

    pub fn accent(&self) -> Color {
        color(self.scenery.accent)
    }

    pub fn text(&self, text: impl Into<String>, size: TextSize, color: Color) -> Element {
        let text = text.into();
        // Chinese has no spaces to break at.
        let linebreak = if OwnFont::for_text(&text) == OwnFont::Chinese && text.chars().count() > 12
        {
            LineBreak::AnyCharacter
        } else {
            LineBreak::WordBoundary
        };
        let style = (
            self.fonts.font(&text, size),
            TextLayout::new(Justify::Center, linebreak),
            TextColor(color),
        );
        Element::words(text).with(style)
    }

    /// White, with a shadow.
    pub fn label(&self, text: impl Into<String>, size: TextSize) -> Element {
        self.text(text, size, Color::WHITE).with(TextShadow {
            offset: Vec2::new(0.0, size.units() / 12.0),
            color: INK.with_alpha(0.7),
        })
    }

    /// White, with an outline. Bevy has none, so it is copies of the text all round, each with its shadow opposite.
    pub fn title(&self, text: &str, size: TextSize, outline: Color) -> Element {
        let (copies, reach) = (
            if size <= TextSize::Label { 4 } else { 6 },
            size.units() / 10.0,
        );
        let copy = |index: u8| {
            let out = Vec2::from_angle(f32::from(index) / f32::from(copies) * std::f32::consts::PI)
                * reach;
            let shift = UiTransform::from_translation(Val2::px(out.x, out.y + 0.35 * reach));
            self.text(text, size, outline).covering().with((
                shift,
                TextShadow {
                    offset: -2.0 * out,
                    color: outline,
                },
            ))
        };
        row(
            0.0,
            (0..copies)
                .map(copy)
                .chain([self.text(text, size, Color::WHITE)]),
        )
        .style(|node| (node.flex_shrink, node.max_width) = (1.0, percent(100)))
    }

    pub fn icon(&self, drawing: impl Into<Drawing>, size: f32) -> Element {
        self.tinted_icon(drawing, size, Color::WHITE)
    }

    pub fn tinted_icon(&self, drawing: impl Into<Drawing>, size: f32, tint: Color) -> Element {
        let image =
            ImageNode::from_atlas_image(self.pictures.atlas.clone(), self.pictures.slot(drawing));
        Element::picture(image.with_color(tint)).size(size, size)
    }

    /// A glossy lozenge of one colour.
    pub fn candy(
        &self,
        color: Color,
        radius: f32,
        children: impl IntoIterator<Item = Element>,
    ) -> Element {
        let gloss = row(0.0, [])
            .filled(Color::WHITE.with_alpha(0.16), radius * 0.7)
            .at(radius * 0.3, 3.0)
            .style(|node| (node.right, node.height) = (px(radius * 0.3), percent(42)));
        let lip = UiRect {
            bottom: px(5),
            ..UiRect::all(px(2))
        };
        row(8.0, [gloss].into_iter().chain(children))
            .shaded(lighter(color, 0.22), color, radius)
            .bordered(darker(color, 0.35), 2.0)
            .style(|node| node.border = lip)
    }

    pub fn button(
        &self,
        action: impl Into<Action>,
        color: Color,
        icon: Option<Icon>,
        text: &str,
    ) -> Element {
        let content = icon
            .map(|icon| self.icon(icon, 26.0))
            .into_iter()
            .chain([self
                .label(text, TextSize::Label)
                .style(|node| node.flex_shrink = 0.0)]);
        self.candy(color, 22.0, content)
            .padded(18.0, 0.0)
            .style(|node| (node.height, node.min_width) = (px(52), px(120)))
            .with(Button::new(action))
    }

    /// The button that has the focus at first.
    pub fn main_button(&self, action: impl Into<Action>, icon: Icon, text: &str) -> Element {
        let content = [
            self.icon(icon, 32.0),
            self.label(text, TextSize::Heading)
                .style(|node| node.flex_shrink = 0.0),
        ];
        self.candy(GREEN, 28.0, content)
            .padded(24.0, 0.0)
            .style(|node| (node.height, node.min_width) = (px(62), px(190)))
            .with(Button {
                is_main: true,
                ..Button::new(action)
            })
    }

    pub fn round_button(
        &self,
        action: impl Into<Action>,
        color: Color,
        icon: impl Into<Drawing>,
    ) -> Element {
        let icon = icon.into();
        let is_glyph = icon.to_string().starts_with("icon-");
        self.candy(
            color,
            TOUCH / 2.0,
            [self.icon(icon, if is_glyph { 27.0 } else { 38.0 })],
        )
        .size(TOUCH, TOUCH)
        .with(Button::new(action))
    }

    /// A small count at a round button's corner.
    pub fn badge(&self, text: String, color: Color) -> Element {
        row(0.0, [self.text(text, TextSize::Caption, Color::WHITE)])
            .filled(color, 11.0)
            .bordered(Color::WHITE, 1.5)
            .padded(4.0, 0.0)
            .at(26.0, 26.0)
            .style(|node| (node.height, node.min_width) = (px(21), px(21)))
    }

    pub fn card(&self, content: Element) -> Element {
        content
            .shaded(CREAM, lighter(self.accent(), 0.84), 20.0)
            .bordered(self.accent(), 3.0)
    }

    /// A sunken part of a card.
    pub fn well(&self, content: Element) -> Element {
        content
            .filled(self.accent().with_alpha(0.1), 14.0)
            .padded(10.0, 6.0)
    }

    pub fn stars(&self, earned: u8, size: f32) -> Element {
        row(
            0.0,
            (0..3).map(|index| {
                self.icon(
                    if index < earned {
                        Icon::Star
                    } else {
                        Icon::StarEmpty
                    },
                    size,
                )
            }),
        )
    }

    pub fn bar(&self, fill: Element) -> Element {
        let fill = fill
            .shaded(lighter(GOLD, 0.4), GOLD, 6.0)
            .style(|node| node.height = percent(100));
        row(0.0, [fill])
            .filled(INK.with_alpha(0.55), 7.0)
            .padded(2.0, 2.0)
            .wide()
            .style(|node| (node.height, node.justify_content) = (px(13), JustifyContent::Start))
    }

    /// The whole window, less its notches.
    pub fn page(&self, content: Element) -> Element {
        let [left, top, right, bottom] = self.viewport.insets.map(|inset| px(inset + 8.0));
        content.covering().style(|node| {
            node.padding = UiRect {
                left,
                right,
                top,
                bottom,
            }
        })
    }

    /// A dialog's panel. Its body scrolls if the window is too low for it.
    pub fn panel(
        &self,
        title: &str,
        body: impl IntoIterator<Item = Element>,
        buttons: impl IntoIterator<Item = Element>,
    ) -> Element {
        let size = if title.chars().count() > 16 {
            TextSize::Label
        } else {
            TextSize::Heading
        };
        let ribbon = self
            .candy(
                self.accent(),
                20.0,
                [self.title(title, size, darker(self.accent(), 0.5))],
            )
            .padded(22.0, 6.0);
        // It overflows upward, since a negative margin collapses the panel's height.
        let ribbon = row(
            0.0,
            [ribbon.style(|node| (node.min_width, node.max_width) = (px(190), percent(84)))],
        )
        .wide();
        let ribbon =
            ribbon.style(|node| (node.height, node.align_items) = (px(16), AlignItems::End));
        let body = column(8.0, body)
            .wide()
            .padded(4.0, 4.0)
            .with(Scrolls::default())
            .style(|node| {
                (
                    node.overflow,
                    node.flex_shrink,
                    node.min_height,
                    node.justify_content,
                ) = (Overflow::scroll_y(), 1.0, px(0), JustifyContent::Start);
            });
        let close = self
            .round_button(Navigation::Back, PINK, Icon::IconClose)
            .at(0.0, -22.0)
            .style(|node| (node.left, node.right) = (Val::Auto, px(-12)));
        let width = if self.viewport.is_wide() { 440 } else { 350 };
        let panel = self
            .card(column(
                8.0,
                [ribbon, body, row(10.0, buttons).wraps(), close],
            ))
            .padded(12.0, 12.0)
            .bordered(self.accent(), 5.0);
        panel.style(|node| {
            (
                node.width,
                node.margin.top,
                node.flex_shrink,
                node.min_height,
                node.border_radius,
            ) = (px(width), px(24), 1.0, px(0), BorderRadius::all(px(30)))
        })
    }
}

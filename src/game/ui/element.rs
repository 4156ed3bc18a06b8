//! Interface trees as plain values, so that a screen is a function that returns one.
//!
//! Lengths are in units of the interface, which the viewport scales to the window.

use bevy::{app::Inherited, prelude::*};

use crate::game::{
    look::InterfaceRoot,
    tween::{ease, tween},
};

const POP_SECONDS: f32 = 0.3;
/// Too small to see. A scale of zero would make a transform that cannot be inverted.
const HIDDEN_SCALE: f32 = 0.001;

/// Inserts components into an element's entity, once it has one.
type Insertion = Box<dyn FnOnce(&mut EntityCommands)>;

/// A node and its children, not yet spawned.
#[derive(Default)]
pub struct Element {
    node: Node,
    content: Content,
    insertions: Vec<Insertion>,
    children: Vec<Element>,
}

#[derive(Default)]
enum Content {
    #[default]
    Empty,
    Text(Text),
    Image(ImageNode),
}

/// Children one under another, centred.
pub fn column(gap: f32, children: impl IntoIterator<Item = Element>) -> Element {
    row(gap, children).style(|node| node.flex_direction = FlexDirection::Column)
}

/// Children side by side, centred.
pub fn row(gap: f32, children: impl IntoIterator<Item = Element>) -> Element {
    let node = Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        row_gap: px(gap),
        column_gap: px(gap),
        flex_shrink: 0.0,
        ..default()
    };
    Element {
        node,
        children: children.into_iter().collect(),
        ..default()
    }
}

impl Element {
    /// A box with nothing in it, to be given a size or a colour.
    pub fn empty() -> Self {
        row(0.0, [])
    }

    pub fn text(text: String) -> Self {
        Self {
            content: Content::Text(Text(text)),
            ..default()
        }
    }

    pub fn image(image: ImageNode) -> Self {
        Self {
            content: Content::Image(image),
            ..default()
        }
    }

    /// Changes any part of the layout.
    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }

    /// Adds components. A later one replaces an earlier one of its type.
    pub fn with(mut self, bundle: impl Bundle) -> Self {
        self.insertions.push(Box::new(|entity| {
            entity.insert(bundle);
        }));
        self
    }

    /// Adds children after those that it has.
    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Adds one child after those that it has.
    pub fn push(&mut self, child: Self) {
        self.children.push(child);
    }

    /// Exactly this size, however little room there is.
    pub fn size(self, width: f32, height: f32) -> Self {
        self.width(px(width)).height(px(height)).unshrinkable()
    }

    pub fn width(self, width: Val) -> Self {
        self.style(|node| node.width = width)
    }

    pub fn min_width(self, width: Val) -> Self {
        self.style(|node| node.min_width = width)
    }

    pub fn max_width(self, width: Val) -> Self {
        self.style(|node| node.max_width = width)
    }

    pub fn height(self, height: Val) -> Self {
        self.style(|node| node.height = height)
    }

    pub fn min_height(self, height: Val) -> Self {
        self.style(|node| node.min_height = height)
    }

    /// As wide as its parent.
    pub fn wide(self) -> Self {
        self.width(percent(100))
    }

    /// Gives way when its parent is short of room.
    pub fn shrinkable(self) -> Self {
        self.style(|node| node.flex_shrink = 1.0)
    }

    pub fn unshrinkable(self) -> Self {
        self.style(|node| node.flex_shrink = 0.0)
    }

    /// Takes the room that is left.
    pub fn grows(self) -> Self {
        self.shrinkable().style(|node| {
            node.flex_grow = 1.0;
            node.flex_basis = px(0);
            node.min_width = px(0);
            node.min_height = px(0);
        })
    }

    /// Lets children run on to another line. It also takes the whole width, since a row that
    /// shrinks to fit can wrap by a rounding error, after its height is fixed.
    pub fn wraps(self) -> Self {
        self.wide().style(|node| node.flex_wrap = FlexWrap::Wrap)
    }

    /// Where children go along the row or column.
    pub fn justified(self, justify: JustifyContent) -> Self {
        self.style(|node| node.justify_content = justify)
    }

    /// Where children go across the row or column.
    pub fn aligned(self, align: AlignItems) -> Self {
        self.style(|node| node.align_items = align)
    }

    /// Puts the first and last children at the ends.
    pub fn spread(self) -> Self {
        self.justified(JustifyContent::SpaceBetween)
    }

    pub fn padded(self, horizontal: f32, vertical: f32) -> Self {
        self.style(|node| node.padding = UiRect::axes(px(horizontal), px(vertical)))
    }

    /// Takes it out of the flow, and places it from its parent's top left.
    pub fn at(self, left: f32, top: f32) -> Self {
        self.style(|node| {
            node.position_type = PositionType::Absolute;
            node.left = px(left);
            node.top = px(top);
        })
    }

    /// Over the whole of its parent.
    pub fn covering(self) -> Self {
        self.at(0.0, 0.0).style(|node| {
            node.right = px(0);
            node.bottom = px(0);
        })
    }

    pub fn rounded(self, radius: f32) -> Self {
        self.style(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    pub fn filled(self, color: Color, radius: f32) -> Self {
        self.rounded(radius).with(BackgroundColor(color))
    }

    pub fn bordered(self, color: Color, width: f32) -> Self {
        self.style(|node| node.border = UiRect::all(px(width)))
            .with(BorderColor::all(color))
    }

    /// Filled with a gradient from top to bottom.
    pub fn shaded(self, top: Color, bottom: Color, radius: f32) -> Self {
        let stops = vec![ColorStop::auto(top), ColorStop::auto(bottom)];
        let gradient =
            LinearGradient::to_bottom(stops).in_color_space(InterpolationColorSpace::Srgba);
        self.rounded(radius)
            .with(BackgroundGradient::from(gradient))
    }

    /// After `delay` seconds, goes from `transform(0)` to `transform(1)` in `seconds`.
    pub fn animated(
        self,
        delay: f32,
        seconds: f32,
        transform: impl Fn(f32) -> UiTransform + Send + Sync + 'static,
    ) -> Self {
        self.with(tween(delay, seconds, 1.0, transform))
    }

    /// Stays hidden for `delay` seconds, and then springs from a scale to its own size.
    pub fn popping(self, delay: f32, from_scale: f32) -> Self {
        self.animated(delay, POP_SECONDS, move |progress| {
            let has_begun = progress > 0.0 || delay == 0.0;
            let scale = if has_begun {
                from_scale.lerp(1.0, ease(EaseFunction::BackOut, progress))
            } else {
                HIDDEN_SCALE
            };
            UiTransform::from_scale(Vec2::splat(scale.max(HIDDEN_SCALE)))
        })
    }

    /// Pops only as its screen or dialog opens, and not each time that it is rebuilt.
    pub fn popping_if(self, is_opening: bool, delay: f32, from_scale: f32) -> Self {
        if is_opening {
            self.popping(delay, from_scale)
        } else {
            self
        }
    }

    /// Spawns the whole tree, and returns its root.
    pub fn spawn(self, commands: &mut Commands) -> Entity {
        self.spawn_with(InterfaceRoot, commands)
    }

    /// A screen has hundreds of nodes, and must open within a frame. Each insertion copies the
    /// whole entity, and a `Node` brings a kilobyte with it. So the `Node` goes in last, after
    /// the components that Bevy would otherwise add to it later.
    fn spawn_with(self, place: impl Bundle, commands: &mut Commands) -> Entity {
        let mut entity = commands.spawn((
            place,
            Inherited(ComputedUiTargetCamera::default()),
            Inherited(ComputedUiRenderTargetInfo::default()),
        ));
        for insert in self.insertions {
            insert(&mut entity);
        }
        if !self.children.is_empty() {
            entity.insert(Children::default());
        }
        match self.content {
            Content::Empty => entity.insert(self.node),
            Content::Text(text) => entity.insert((self.node, text)),
            Content::Image(image) => entity.insert((self.node, image)),
        };
        let id = entity.id();
        for child in self.children {
            child.spawn_with(ChildOf(id), commands);
        }
        id
    }
}

//! Interface trees as plain values, so that a screen is one expression.

use bevy::{app::Inherited, prelude::*};

use crate::game::tween::{ease, tween};

type Part = Box<dyn FnOnce(&mut EntityCommands)>;

#[derive(Default)]
pub struct Element {
    node: Node,
    face: Face,
    parts: Vec<Part>,
    children: Vec<Element>,
}

#[derive(Default)]
enum Face {
    #[default]
    Blank,
    Words(Text),
    Picture(ImageNode),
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
    pub fn words(text: String) -> Self {
        Self {
            face: Face::Words(Text(text)),
            ..default()
        }
    }

    pub fn picture(image: ImageNode) -> Self {
        Self {
            face: Face::Picture(image),
            ..default()
        }
    }

    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }

    pub fn with(mut self, bundle: impl Bundle) -> Self {
        self.parts
            .push(Box::new(|entity| _ = entity.insert(bundle)));
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn size(self, width: f32, height: f32) -> Self {
        self.style(|node| {
            (node.width, node.height, node.flex_shrink) = (px(width), px(height), 0.0)
        })
    }

    pub fn wide(self) -> Self {
        self.style(|node| node.width = percent(100))
    }

    /// Takes the room that is left.
    pub fn grows(self) -> Self {
        self.style(|node| {
            (
                node.flex_grow,
                node.flex_shrink,
                node.flex_basis,
                node.min_width,
                node.min_height,
            ) = (1.0, 1.0, px(0), px(0), px(0))
        })
    }

    /// Also wide: a row that shrinks to fit can wrap by a rounding error, after its height is fixed.
    pub fn wraps(self) -> Self {
        self.wide().style(|node| node.flex_wrap = FlexWrap::Wrap)
    }

    pub fn spread(self) -> Self {
        self.style(|node| node.justify_content = JustifyContent::SpaceBetween)
    }

    pub fn padded(self, across: f32, down: f32) -> Self {
        self.style(|node| node.padding = UiRect::axes(px(across), px(down)))
    }

    /// Out of the flow, from its parent's top left.
    pub fn at(self, left: f32, top: f32) -> Self {
        self.style(|node| {
            (node.position_type, node.left, node.top) = (PositionType::Absolute, px(left), px(top))
        })
    }

    /// Over the whole of its parent.
    pub fn covering(self) -> Self {
        self.at(0.0, 0.0)
            .style(|node| (node.right, node.bottom) = (px(0), px(0)))
    }

    pub fn filled(self, color: Color, radius: f32) -> Self {
        self.style(|node| node.border_radius = BorderRadius::all(px(radius)))
            .with(BackgroundColor(color))
    }

    pub fn bordered(self, color: Color, width: f32) -> Self {
        self.style(|node| node.border = UiRect::all(px(width)))
            .with(BorderColor::all(color))
    }

    pub fn shaded(self, top: Color, bottom: Color, radius: f32) -> Self {
        let gradient =
            LinearGradient::to_bottom(vec![ColorStop::auto(top), ColorStop::auto(bottom)])
                .in_color_space(InterpolationColorSpace::Srgba);
        self.style(|node| node.border_radius = BorderRadius::all(px(radius)))
            .with(BackgroundGradient::from(gradient))
    }

    pub fn animated(
        self,
        delay: f32,
        seconds: f32,
        transform: impl Fn(f32) -> UiTransform + Send + Sync + 'static,
    ) -> Self {
        self.with(tween(delay, seconds, 1.0, transform))
    }

    /// Springs up to its size, if `fresh`.
    pub fn popping(self, fresh: bool, delay: f32, from: f32) -> Self {
        let scale = move |t: f32| {
            if t > 0.0 || delay == 0.0 {
                from.lerp(1.0, ease(EaseFunction::BackOut, t))
            } else {
                0.001
            }
        };
        if fresh {
            self.animated(delay, 0.3, move |t| {
                UiTransform::from_scale(Vec2::splat(scale(t).max(0.001)))
            })
        } else {
            self
        }
    }

    pub fn spawn(self, commands: &mut Commands) -> Entity {
        self.spawn_with((), commands)
    }

    /// Each new component moves the whole entity, and a `Node` brings a kilobyte with it. So that comes last,
    /// after what Bevy would otherwise add later.
    fn spawn_with(self, parent: impl Bundle, commands: &mut Commands) -> Entity {
        let inherited = (
            Inherited(ComputedUiTargetCamera::default()),
            Inherited(ComputedUiRenderTargetInfo::default()),
        );
        let mut entity = commands.spawn((parent, inherited));
        self.parts.into_iter().for_each(|part| part(&mut entity));
        entity.insert_if(Children::default(), || !self.children.is_empty());
        let entity = match self.face {
            Face::Blank => entity.insert(self.node),
            Face::Words(text) => entity.insert((self.node, text)),
            Face::Picture(image) => entity.insert((self.node, image)),
        }
        .id();
        self.children
            .into_iter()
            .for_each(|child| _ = child.spawn_with(ChildOf(entity), commands));
        entity
    }
}

//! Messages that slide in at the top, one at a time, and leave by themselves.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_tweening::TweenAnim;

use super::{INK, Widgets, column, row};
use crate::{
    art::Icon,
    game::{
        look::TextSize,
        messages::{Cue, Notice, Sound},
        schedule::{Step, Stepped, Turn},
        tween::ease,
    },
};

#[derive(Component)]
struct Toast;

pub fn plugin(app: &mut App) {
    app.add_step(Step::ShowNotices, show);
}

fn show(
    mut notices: MessageReader<Notice>,
    kit: Widgets,
    turn: Option<Res<State<Turn>>>,
    shown: Query<(Entity, Has<TweenAnim>), With<Toast>>,
    (mut commands, mut cues): (Commands, MessageWriter<Cue>),
    mut waiting: Local<VecDeque<Notice>>,
) {
    waiting.extend(notices.read());
    shown
        .iter()
        .filter(|&(_, moving)| !moving)
        .for_each(|(toast, _)| commands.entity(toast).despawn());
    // What a last move earns is known before that move has been shown.
    let mid_turn = turn.is_some_and(|turn| turn.is_under_way());
    let Some(notice) = waiting.pop_front_if(|_| shown.is_empty() && !mid_turn) else {
        return;
    };
    let (icon, text, seconds) = match notice {
        Notice::Earned(earned) => {
            cues.write(Sound::Achievement.into());
            (
                earned.icon(),
                kit.locale.say_with(
                    "achievement-earned",
                    kit.say(&format!("achievement-{earned}")),
                ),
                3.5,
            )
        }
        Notice::Trouble(trouble) => (Icon::MascotSad, kit.say(&format!("trouble-{trouble}")), 8.0),
    };
    let toast = kit
        .card(row(
            8.0,
            [kit.icon(icon, 40.0), kit.text(text, TextSize::Body, INK)],
        ))
        .padded(12.0, 6.0)
        .style(|node| node.max_width = px(370));
    let slide = move |t: f32| {
        UiTransform::from_translation(Val2::px(
            0.0,
            -200.0 * (1.0 - ease(EaseFunction::CubicOut, t.min(1.0 - t) * seconds * 3.0)),
        ))
    };
    let page = kit
        .page(column(0.0, [toast]))
        .style(|node| node.justify_content = JustifyContent::Start);
    page.animated(0.0, seconds, slide)
        .with((Toast, GlobalZIndex(30)))
        .spawn(&mut commands);
}

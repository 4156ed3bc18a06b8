//! Messages that slide in at the top, one at a time, and leave by themselves.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_tweening::TweenAnim;

use super::{Element, INK, Widgets, column, row};
use crate::{
    art::Icon,
    game::{
        look::TextSize,
        messages::{Cue, Notice, Sound},
        schedule::{Step, Stepped, Turn},
        tween::ease,
    },
};

const GOOD_NEWS_SECONDS: f32 = 3.5;
const TROUBLE_SECONDS: f32 = 8.0;
/// Units above its place that a toast slides from.
const SLIDE_DISTANCE: f32 = 200.0;
/// A slide takes a third of a second.
const SLIDES_PER_SECOND: f32 = 3.0;

#[derive(Component)]
struct Toast;

pub fn plugin(app: &mut App) {
    app.add_step(Step::ShowNotices, show_next_notice);
}

fn show_next_notice(
    mut notices: MessageReader<Notice>,
    widgets: Widgets,
    turn: Option<Res<State<Turn>>>,
    toasts: Query<(Entity, Has<TweenAnim>), With<Toast>>,
    mut commands: Commands,
    mut cues: MessageWriter<Cue>,
    mut waiting: Local<VecDeque<Notice>>,
) {
    waiting.extend(notices.read());
    for (toast, is_moving) in &toasts {
        if !is_moving {
            commands.entity(toast).despawn();
        }
    }
    // What a last move earns is known before that move has been shown, and must not spoil it.
    let is_mid_turn = turn.is_some_and(|turn| turn.is_under_way());
    if is_mid_turn || !toasts.is_empty() {
        return;
    }
    let toast = match waiting.pop_front() {
        Some(Notice::Earned(achievement)) => {
            cues.write(Sound::Achievement.into());
            let name = widgets.say(&format!("achievement-{achievement}"));
            let text = widgets.locale.say_with("achievement-earned", name);
            toast(&widgets, achievement.icon(), text, GOOD_NEWS_SECONDS)
        }
        Some(Notice::Done(done)) => {
            let text = widgets.say(&format!("done-{done}"));
            toast(&widgets, Icon::MascotHappy, text, GOOD_NEWS_SECONDS)
        }
        Some(Notice::Trouble(trouble)) => {
            let text = widgets.say(&format!("trouble-{trouble}"));
            toast(&widgets, Icon::MascotSad, text, TROUBLE_SECONDS)
        }
        None => return,
    };
    toast.with((Toast, GlobalZIndex(30))).spawn(&mut commands);
}

fn toast(widgets: &Widgets, icon: Icon, text: String, seconds: f32) -> Element {
    let icon = widgets.icon(icon, 40.0);
    let text = widgets.text(text, TextSize::Body, INK);
    let card = widgets
        .card(row(8.0, [icon, text]))
        .padded(12.0, 6.0)
        .max_width(px(370));
    let slide = move |progress: f32| {
        let seconds_from_an_end = progress.min(1.0 - progress) * seconds;
        let shown = ease(
            EaseFunction::CubicOut,
            seconds_from_an_end * SLIDES_PER_SECOND,
        );
        UiTransform::from_translation(Val2::px(0.0, -SLIDE_DISTANCE * (1.0 - shown)))
    };
    widgets
        .page(column(0.0, [card]))
        .justified(JustifyContent::Start)
        .animated(0.0, seconds, slide)
}

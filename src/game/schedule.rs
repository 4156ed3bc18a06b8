//! The whole of a frame, in order, and the states that say what may run.
//!
//! Bevy's `Update` runs the [`Stage`]s one after another, and each stage its [`Step`]s. Little
//! happens outside it. `First` reads the clock. `PostUpdate` fits the board into the room that
//! the interface left, and projects each pose onto the screen. `Last` saves what changed, and
//! decides whether to sleep.

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_tweening::{AnimationSystem, TweeningPlugin};
use strum::IntoStaticStr;

/// The parts of a frame, in the order that they run. A host app can order its systems by them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Devices become intents, and intents become actions and attempted moves.
    Input,
    /// Games start, and a legal move begins.
    Validate,
    /// The rules look for matches.
    Match,
    /// The rules play one other phase.
    Cascade,
    /// Sprites, tweens and screens are made for what happened.
    Spawn,
    /// Tweens advance.
    Tween,
    /// The next state is chosen, and the interface, the sound and the profile follow the game.
    Feedback,
}

/// One job within a [`Stage`]. `FRAME` puts them in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    MeasureWindow,
    ReadDevices,
    PressButtons,
    MoveFocus,
    RouteActions,
    TickClock,
    ControlBoard,
    Navigate,
    Exchange,
    ReloadFiles,
    ServeEditor,
    FollowLifecycle,
    PauseWhenAway,

    StartGame,
    ObeyLevelCommands,
    BeginMove,

    FindMatches,

    PlayPhase,

    ChooseScenery,
    ChooseLanguage,
    DrawAtlas,
    DrawGlyphs,
    AnimateChanges,
    DealCells,
    EmitParticles,
    MarkCells,
    OfferHints,
    OpenFirstScreen,
    BuildScreens,

    DrawBackdrop,
    AnimateButtons,
    ShowNotices,
    ChooseTurnState,
    RecordProgress,
    DespawnFinishedSprites,
    DrawTray,
    ShowResult,
    UpdateReadouts,
    ShowBanner,
    PlaySound,
    ShowDesignersCorner,
    MeasureEditedLevel,
    ReportToAndFromStorage,
    ManageWindow,
}

/// Every step of a frame, in order.
const FRAME: [(Stage, &[Step]); 7] = [
    (
        Stage::Input,
        &[
            Step::MeasureWindow,
            Step::ReadDevices,
            Step::PressButtons,
            Step::MoveFocus,
            Step::RouteActions,
            Step::TickClock,
            Step::ControlBoard,
            Step::Navigate,
            Step::Exchange,
            Step::ReloadFiles,
            Step::ServeEditor,
            Step::FollowLifecycle,
            Step::PauseWhenAway,
        ],
    ),
    (
        Stage::Validate,
        &[Step::StartGame, Step::ObeyLevelCommands, Step::BeginMove],
    ),
    (Stage::Match, &[Step::FindMatches]),
    (Stage::Cascade, &[Step::PlayPhase]),
    (
        Stage::Spawn,
        &[
            Step::ChooseScenery,
            Step::ChooseLanguage,
            Step::DrawAtlas,
            Step::DrawGlyphs,
            Step::AnimateChanges,
            Step::DealCells,
            Step::EmitParticles,
            Step::MarkCells,
            Step::OfferHints,
            Step::OpenFirstScreen,
            Step::BuildScreens,
        ],
    ),
    // It holds nothing but `bevy_tweening`'s own systems.
    (Stage::Tween, &[]),
    (
        Stage::Feedback,
        &[
            Step::DrawBackdrop,
            Step::AnimateButtons,
            Step::ShowNotices,
            Step::ChooseTurnState,
            Step::RecordProgress,
            Step::DespawnFinishedSprites,
            Step::DrawTray,
            Step::ShowResult,
            Step::UpdateReadouts,
            Step::ShowBanner,
            Step::PlaySound,
            Step::ShowDesignersCorner,
            Step::MeasureEditedLevel,
            Step::ReportToAndFromStorage,
            Step::ManageWindow,
        ],
    ),
];

/// What fills the window.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Screen {
    /// Nothing, until the drawings are ready.
    #[default]
    Loading,
    /// The title and the main menu.
    Welcome,
    /// The campaign's levels, a page at a time.
    Map,
    /// A board in play.
    Level,
    /// The level editor.
    Editor,
}

/// What lies over the screen. Any dialog pauses a level.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Dialog {
    /// No dialog is open.
    #[default]
    None,
    /// The card of this level of the campaign.
    Card(usize),
    /// A level's menu.
    Pause,
    /// How the game ended, and where to go next.
    Result,
    /// Asks before a new game takes the place of one that is worth keeping.
    GiveUp,
    /// The ways to play beside the campaign.
    Ways,
    /// Sound, language, speed and help.
    Settings,
    /// Best scores and achievements.
    Records,
    /// Who and what made the game.
    Credits,
}

/// Where a level is in its turn. It exists only on [`Screen::Level`].
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[source(Screen = Screen::Level)]
pub enum Turn {
    /// The only state that takes a move.
    Waiting,
    /// The rules play their next phase.
    Resolving,
    /// Left when the last awaited tween is over. A level opens with its deal, and so here.
    #[default]
    Animating,
    /// The game is over, unless the player takes an offer to play on.
    Finished,
}

impl Turn {
    /// Whether a move or a deal is still being shown.
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Resolving | Self::Animating)
    }
}

pub fn plugin(app: &mut App) {
    if !app.is_plugin_added::<TweeningPlugin>() {
        app.add_plugins(TweeningPlugin);
    }
    app.init_state::<Screen>()
        .init_state::<Dialog>()
        .add_sub_state::<Turn>();
    for pair in FRAME.windows(2) {
        app.configure_sets(Update, pair[0].0.before(pair[1].0));
    }
    for (stage, steps) in FRAME {
        for &step in steps {
            app.configure_sets(Update, step.in_set(stage));
        }
        for pair in steps.windows(2) {
            app.configure_sets(Update, pair[0].before(pair[1]));
        }
    }
    app.configure_sets(
        Update,
        AnimationSystem::AnimationUpdate.in_set(Stage::Tween),
    );
}

/// Adds systems to the frame.
pub trait Stepped {
    /// Makes these systems the step, to run one after another.
    fn add_step<M>(
        &mut self,
        step: Step,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl Stepped for App {
    fn add_step<M>(
        &mut self,
        step: Step,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        debug_assert!(
            FRAME.iter().any(|(_, steps)| steps.contains(&step)),
            "{step:?} has no place in the frame"
        );
        self.add_systems(Update, systems.chain().in_set(step))
    }
}

//! Progress in a file, and games in links.

use std::{
    fs,
    path::Path,
    sync::{Arc, Mutex},
};

use sugarfall::{
    bots::hint,
    game::{
        Dialog, Launch,
        exchange::{Answer, Courier, Exchange, Reply},
        messages::{Errand, LevelCommand, Navigation},
        player::{Booster, Count, Profile},
        session::History,
        storage::write_save,
    },
    level::{Level, Link, Site},
    rules::Assist,
};

use crate::harness::{Harness, folder_of};

const EASY: &str = "(size: (6, 6), moves: 30, colors: [Red, Green, Blue, Yellow], \
                    goals: [Collect(Red, 25)])";

/// A courier whose one file is also its clipboard.
#[derive(Clone, Default)]
struct Pocket(Arc<Mutex<String>>);

impl Pocket {
    fn give_to(&self, harness: &mut Harness) {
        harness.app.insert_resource(Exchange::new(self.clone()));
    }

    fn contents(&self) -> String {
        self.0.lock().unwrap().clone()
    }

    fn put(&self, contents: String) {
        *self.0.lock().unwrap() = contents;
    }
}

impl Courier for Pocket {
    fn site(&self) -> Option<Site> {
        "https://example.org/".parse().ok()
    }

    fn share_link(&self, address: String, reply: Reply) {
        self.put(address);
        reply.send(Answer::Copied);
    }

    fn save_file(&self, _: String, contents: String, reply: Reply) {
        self.put(contents);
        reply.send(Answer::Saved);
    }

    fn open_file(&self, _: u32, reply: Reply) {
        reply.send(Answer::Opened(self.contents().into()));
    }
}

fn win_level(harness: &mut Harness, index: usize) {
    harness.act(Navigation::Play(index));
    harness.play_out();
    harness.act(Navigation::Home);
}

fn make_a_move(harness: &mut Harness) {
    harness.play(hint(&harness.session().shown).unwrap());
}

fn open_link(text: &str, seed: Option<u64>, home: &Path) -> Harness {
    let link = Link {
        level: Level::parse("0.ron", text).unwrap().into(),
        seed,
        assist: Assist::OFF,
    };
    Harness::new(Launch::Link(link), Some(home))
}

#[test]
fn an_import_merges_and_a_second_changes_nothing() {
    let levels = folder_of(&[EASY, EASY, EASY]);
    let [old_home, new_home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let pocket = Pocket::default();

    let mut old = Harness::pack(levels.path(), old_home.path());
    pocket.give_to(&mut old);
    win_level(&mut old, 0);
    old.act(Navigation::Play(2));
    make_a_move(&mut old);
    old.act(Navigation::Open(Dialog::Settings));
    old.act(Navigation::Run(Errand::Export));
    assert!(old.texts().contains("Your progress was exported."));

    let mut new = Harness::pack(levels.path(), new_home.path());
    pocket.give_to(&mut new);
    win_level(&mut new, 1);
    let own_record = new.profile().levels["1"];
    new.act(Navigation::Run(Errand::Import));
    let merged = new.profile().clone();
    assert_eq!(merged.levels["0"], old.profile().levels["0"]);
    assert_eq!(merged.levels["1"], own_record);
    assert_eq!(merged.in_play, old.profile().in_play);
    assert_eq!(merged.count(Count::Games), 1);

    new.act(Navigation::Run(Errand::Import));
    assert_eq!(new.profile(), &merged);
    drop(new);
    assert_eq!(
        Harness::pack(levels.path(), new_home.path()).profile(),
        &merged
    );
}

#[test]
fn an_import_keeps_the_game_in_play_and_revives_none_that_is_over() {
    let levels = folder_of(&[EASY, EASY]);
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::pack(levels.path(), home.path());
    harness.act(Navigation::Play(0));
    let exported = harness.profile().clone();

    make_a_move(&mut harness);
    let mut later = harness.profile().clone();
    later.import(&exported);
    assert_eq!(&later, harness.profile());

    harness.play_out();
    let mut finished = harness.profile().clone();
    finished.import(&exported);
    assert_eq!(&finished, harness.profile());
}

#[test]
fn a_file_that_is_not_progress_is_named_and_changes_nothing() {
    let levels = folder_of(&[EASY]);
    let good = write_save(&Profile::default());
    for (file, message) in [
        (String::new(), "is not Sugarfall progress"),
        (EASY.into(), "is not Sugarfall progress"),
        (good[..good.len() - 1].into(), "is damaged"),
        (good.replace(":2,", ":99,"), "from a newer Sugarfall"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut harness = Harness::pack(levels.path(), home.path());
        let pocket = Pocket::default();
        pocket.put(file);
        pocket.give_to(&mut harness);
        harness.act(Navigation::Run(Errand::Import));
        assert!(harness.texts().contains(message), "{message}");
        assert_eq!(harness.profile(), &Profile::default());
    }
}

#[test]
fn a_save_of_format_1_is_imported_and_shows_at_once() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::campaign(home.path());
    let pocket = Pocket::default();
    pocket.put(include_str!("../fixtures/v1/save.json").into());
    pocket.give_to(&mut harness);
    assert!(harness.texts().contains("Play\n"));
    harness.act(Navigation::Run(Errand::Import));
    assert!(harness.profile().stars() > 0);
    assert!(harness.texts().contains("Continue\n"));
}

#[test]
fn the_result_offers_a_link_to_the_same_deal() {
    let levels = folder_of(&[EASY]);
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::pack(levels.path(), home.path());
    let pocket = Pocket::default();
    pocket.give_to(&mut harness);
    harness.act(Navigation::Play(0));
    harness.play_out();
    harness.press(Navigation::Run(Errand::Share));

    let address = pocket.contents();
    let fragment = address.strip_prefix("https://example.org/#").unwrap();
    let link = Link::from_fragment(fragment).unwrap().unwrap();
    let mut friend = Harness::new(Launch::Link(link), None);
    friend.play_out();
    assert_eq!(
        friend.session().settled.snapshot(),
        harness.session().settled.snapshot()
    );
}

#[test]
fn a_link_is_resumed_and_never_touches_the_save() {
    let levels = folder_of(&[EASY]);
    let home = tempfile::tempdir().unwrap();
    let mut campaign = Harness::pack(levels.path(), home.path());
    campaign.act(Navigation::Play(0));
    make_a_move(&mut campaign);
    drop(campaign);
    let save = || fs::read(home.path().join("save.json")).unwrap();
    let before = save();

    // Its level has the id of the campaign's.
    let mut link = open_link(EASY, None, home.path());
    make_a_move(&mut link);
    let position = link.session().settled.snapshot();
    link.act(LevelCommand::Use(Booster::Extra));
    drop(link);
    let mut link = open_link(EASY, None, home.path());
    assert_eq!(link.session().settled.snapshot(), position);

    link.play_out();
    drop(link);
    assert_eq!(save(), before);
    let link = open_link(EASY, None, home.path());
    assert!(link.get::<History>().replay.steps.is_empty());
}

#[test]
fn another_link_starts_afresh() {
    let home = tempfile::tempdir().unwrap();
    let other_level = EASY.replace("25", "26");
    for (text, seed) in [(EASY, 1), (EASY, 2), (&other_level, 2)] {
        let mut link = open_link(text, Some(seed), home.path());
        let replay = &link.get::<History>().replay;
        assert_eq!((replay.seed, replay.steps.len()), (seed, 0));
        make_a_move(&mut link);
    }
}

//! A designer's folder is read as they see it, and its other two files as tolerantly as its
//! levels.

use std::{fs, path::Path};

use sugarfall::{
    art::{review_campaign, review_level},
    level::{Campaign, Difficulty, Library, Severity, Timings},
};

fn folder_of(names: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "(size: (5, 5))").unwrap();
    }
    folder
}

fn keys(folder: &Path) -> Vec<String> {
    let library = Library::open(folder).unwrap();
    assert!(
        library.entries.iter().all(|entry| entry.level.is_ok()),
        "{:?}",
        library.entries
    );
    library.entries.into_iter().map(|entry| entry.key).collect()
}

#[test]
fn levels_come_in_the_order_that_a_file_manager_shows() {
    let folder = folder_of(&[
        "level10.ron",
        "level2.RON",
        "level2-b.ron",
        "B.ron",
        "a.ron",
        "w10/x.ron",
        "w9/y.ron",
    ]);
    assert_eq!(
        keys(folder.path()),
        ["a", "B", "level2", "level2-b", "level10", "w9/y", "w10/x"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn links_are_followed_once_and_any_name_is_found() {
    use std::{
        ffi::OsStr,
        os::unix::{ffi::OsStrExt, fs::symlink},
    };

    let folder = folder_of(&["a.ron"]);
    let elsewhere = folder_of(&["b.ron"]);
    symlink(elsewhere.path(), folder.path().join("linked")).unwrap();
    symlink(folder.path(), folder.path().join("loop")).unwrap();
    fs::write(
        folder.path().join(OsStr::from_bytes(b"caf\xe9.ron")),
        "(size: (5, 5))",
    )
    .unwrap();
    assert_eq!(keys(folder.path()), ["a", "caf\u{FFFD}", "linked/b"]);
}

#[test]
fn a_campaign_reads_the_same_however_it_is_spelt() {
    let spellings = [
        r#"(worlds: [(name: "W", theme: "hive", levels: ["x/a"])],
            ways: (blitz: "b", classic_cross: {Easy: "c"}))"#,
        r#"Campaign(WORLDS: [(Name: "W", Theme: "Hive", Levels: ["x\\a"])],
            Ways: (Blitz: Some("b"), endless: None, classic_cross: {easy: "c"}))"#,
    ];
    for text in spellings {
        let (Campaign { worlds, ways }, _) =
            Campaign::parse("campaign.ron".as_ref(), text).unwrap();
        assert_eq!(&*worlds[0].theme, "hive");
        assert_eq!(&*worlds[0].levels[0], "x/a");
        assert_eq!(ways.blitz.as_deref(), Some("b"));
        assert_eq!(&*ways.classic_cross[&Difficulty::Easy], "c");
        assert_eq!(ways.endless, None);
    }
}

#[test]
fn a_campaign_and_a_theme_report_every_error() {
    let campaign = Campaign::parse(
        "campaign.ron".as_ref(),
        "(worlds: [(name: 3, levles: [])], ways: (blitz: 1))",
    );
    let theme = Timings::parse("theme.ron".as_ref(), "(swpa: 0.1, clear: 0)");
    for (report, errors, hint) in [
        (campaign.unwrap_err(), 4, "`levels`"),
        (theme.unwrap_err(), 2, "`swap`"),
    ] {
        assert_eq!(report.count(Severity::Error), errors, "{report}");
        assert!(
            report.to_string().contains(&format!("did you mean {hint}")),
            "{report}"
        );
    }
}

#[test]
fn a_theme_gives_only_what_it_changes() {
    let theme = Timings::parse("theme.ron".as_ref(), "(SWAP: 2)").unwrap();
    assert_eq!(
        theme,
        Timings {
            swap: 2.0,
            ..Timings::default()
        }
    );
}

#[test]
fn a_campaign_is_told_of_levels_that_it_leaves_out_and_of_unknown_themes() {
    let folder = folder_of(&["a.ron", "hills/b.ron", "c.ron"]);
    let campaign =
        r#"(worlds: [(name: "W", theme: "moon", levels: ["./a"])], ways: (blitz: "c.ron"))"#;
    fs::write(folder.path().join("Campaign.ron"), campaign).unwrap();
    let report = review_campaign(&Library::open(folder.path()).unwrap()).unwrap();
    let messages: Vec<_> = report
        .diagnostics
        .iter()
        .map(|diagnostic| &*diagnostic.message)
        .collect();
    assert_eq!(
        messages,
        [
            "`hills/b` is left out, so nobody can play it",
            "unknown theme `moon`"
        ]
    );
}

#[test]
fn glyphs_that_the_game_lacks_get_a_warning() {
    let said = |name: &str| {
        review_level("a.ron".as_ref(), &format!("(name: {name:?}, size: (5, 5))"))
            .report
            .to_string()
    };
    assert_eq!(said("Café 草原"), "");
    assert!(said("Ёж é 體").contains("fonts lack Ё ж 體"));
}

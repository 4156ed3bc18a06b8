//! `sugarfall share`.

use sugarfall::level::Link;

use crate::folder::{Folder, LEVEL, assert_contains};

#[test]
fn it_prints_one_line_that_opens_the_level() {
    let run = Folder::with(LEVEL).succeeds("share a.ron --site https://example.org/a/ --seed 7");
    let address = run.stdout.strip_suffix('\n').unwrap();
    let fragment = address.strip_prefix("https://example.org/a/#").unwrap();
    let link = Link::from_fragment(fragment).unwrap().unwrap();
    assert_eq!(link.level.name.get("en"), "<b>Café</b>");
    assert_eq!(link.seed, Some(7));
    assert!(!link.level.source.contains("My idea"));
}

#[test]
fn a_bad_site_or_level_gets_no_link() {
    let run = Folder::with(LEVEL).exits_with(2, "share a.ron --site example.org");
    assert_contains(&run.stderr, "starts with https://");
    let run = Folder::with("(movs: 3)").fails("share a.ron --site https://example.org/");
    assert_contains(&run.stderr, "unknown field `movs`");
    assert_eq!(run.stdout, "");
}

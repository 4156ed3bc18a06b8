//! What the commands write never costs the designer a file, and never depends on anyone reading what they print.

use std::{fs, path::Path};

use crate::{LEVEL, command, folder, run};

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn no_output_replaces_or_extends_a_file_of_another_kind() {
    let folder = folder();
    let mut commands = vec!["playtest --games 2 --html @ a.ron", "render a.ron --out @"];
    commands.extend(cfg!(feature = "game").then_some("play a.ron --events @"));
    for name in ["v1.ron", "notes.png"] {
        fs::write(folder.path().join(name), LEVEL).unwrap();
        for arguments in &commands {
            let (status, printed, said) = run(folder.path(), &arguments.replace('@', name));
            assert!(
                status != 0 && printed.is_empty() && said.contains(name),
                "{arguments}: {said}"
            );
            assert_eq!(read(folder.path(), name), LEVEL);
        }
    }
}

#[test]
fn an_output_replaces_its_own_kind() {
    let folder = folder();
    for arguments in [
        "playtest a.ron --games 2 --html r.html --save-losses lost",
        "render a.ron --out a.png",
    ] {
        assert_eq!(
            [(); 2].map(|()| run(folder.path(), arguments).0),
            [0, 0],
            "{arguments}"
        );
    }
}

#[test]
fn a_read_only_level_is_not_tuned() {
    let folder = folder();
    let mut permissions = folder
        .path()
        .join("a.ron")
        .metadata()
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join("a.ron"), permissions).unwrap();
    let (status, _, said) = run(
        folder.path(),
        "tune a.ron --win-rate 0.5 --games 200 --write",
    );
    assert!(status == 1 && said.contains("read-only"), "{said}");
    assert_eq!(read(folder.path(), "a.ron"), LEVEL);
}

#[test]
fn closed_pipes_change_neither_the_files_nor_the_exit_status() {
    let folder = folder();
    let status = |arguments| {
        let closed = || std::io::pipe().unwrap().1;
        command(folder.path(), arguments)
            .stdout(closed())
            .stderr(closed())
            .status()
            .unwrap()
            .code()
    };
    assert_eq!(
        status("playtest a.ron --games 5 --html r.html --save-losses lost"),
        Some(0)
    );
    assert!(read(folder.path(), "r.html").contains("<svg"));
    assert_eq!(fs::read_dir(folder.path().join("lost")).unwrap().count(), 5);
    assert_eq!(
        status("tune a.ron --win-rate 0.5 --games 200 --write"),
        Some(0)
    );
    assert_ne!(read(folder.path(), "a.ron"), LEVEL);
    assert_eq!(status("check missing.ron"), Some(1));
}

#[test]
fn levels_of_one_name_each_keep_their_losses() {
    let folder = folder();
    for world in ["w1", "w2"] {
        fs::create_dir(folder.path().join(world)).unwrap();
        fs::write(folder.path().join(world).join("01.ron"), LEVEL).unwrap();
    }
    assert_eq!(
        run(
            folder.path(),
            "playtest w1/01.ron w2/01.ron --games 5 --save-losses lost"
        )
        .0,
        0
    );
    assert_eq!(
        fs::read_dir(folder.path().join("lost")).unwrap().count(),
        10
    );
}

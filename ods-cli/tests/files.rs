//! Reading and writing files.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::{BAD_OP, OP, PRINTED_OP, failure, opt, opt_command, opt_in, success};

#[test]
fn what_is_not_text_is_named() {
    assert_eq!(opt(&[], b"\n// \xE9"), failure("<stdin>:2:4: error: this file is not UTF-8 text: save it as UTF-8\n"));
    assert!(opt(&[], b"ML\xEFR\x0d").stderr.starts_with("<stdin>:0:0: error: at byte 5: the file ends"));
    let missing = opt(&["missing.mlir"], "");
    assert!(missing.code == 1 && missing.stderr.starts_with("error: cannot read 'missing.mlir'"), "{missing:?}");
}

#[test]
fn the_output_may_be_the_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.mlir"), OP).unwrap();
    assert_eq!(opt_in(folder.path(), &["a.mlir", "-o", "a.mlir"], ""), success(""));
    assert_eq!(fs::read_to_string(folder.path().join("a.mlir")).unwrap(), PRINTED_OP);
}

#[test]
fn a_failure_changes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let source = format!("{OP}// -----\n{BAD_OP}");
    fs::write(folder.path().join("a.mlir"), &source).unwrap();
    for output in ["a.mlir", "new.mlir", "missing/new.mlir"] {
        assert_eq!(opt_in(folder.path(), &["a.mlir", "--split-input-file", "-o", output], "").code, 1);
    }
    assert_eq!(fs::read_to_string(folder.path().join("a.mlir")).unwrap(), source);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("target");
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("target", folder.path().join("link")).unwrap();
    assert_eq!(opt_in(folder.path(), &["-o", "link"], OP), success(""));
    assert_eq!(fs::read_to_string(&target).unwrap(), PRINTED_OP);
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn each_name_of_a_file_gets_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target, twin] = ["link", "target", "twin"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("target", &link).unwrap();
    assert_eq!(opt_in(folder.path(), &["-o", "link"], BAD_OP).code, 1);
    assert!(!target.exists());
    assert_eq!(opt_in(folder.path(), &["-o", "link"], OP), success(""));
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), PRINTED_OP);

    fs::write(&target, "old").unwrap();
    fs::hard_link(&target, &twin).unwrap();
    assert_eq!(opt_in(folder.path(), &["-o", "link"], OP), success(""));
    assert_eq!(fs::read_to_string(&twin).unwrap(), PRINTED_OP);
}

#[cfg(unix)]
#[test]
fn a_file_in_a_read_only_folder_is_written() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let (file, old) = (folder.path().join("out"), "old".repeat(100));
    fs::write(&file, &old).unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o555)).unwrap();
    let failing = format!("{OP}// -----\n{BAD_OP}");
    assert_eq!(opt_in(folder.path(), &["--split-input-file", "-o", "out"], failing.as_str()).code, 1);
    assert_eq!(fs::read_to_string(&file).unwrap(), old);
    assert_eq!(opt_in(folder.path(), &["-o", "out"], OP), success(""));
    assert_eq!(fs::read_to_string(&file).unwrap(), PRINTED_OP);
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
}

#[cfg(unix)]
#[test]
fn a_redirected_stream_keeps_what_others_write() {
    use std::io::{Read, Seek};

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.mlir"), OP).unwrap();
    let (named, unlinked) = (fs::File::create_new(folder.path().join("out")).unwrap(), tempfile::tempfile().unwrap());
    for mut file in [named, unlinked] {
        file.write_all(b"before\n").unwrap();
        let mut command = opt_command(folder.path(), &["a.mlir", "-o", "/dev/stdout"]);
        assert!(command.stdout(file.try_clone().unwrap()).status().unwrap().success());
        file.write_all(b"after\n").unwrap();
        file.rewind().unwrap();
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        assert_eq!(text, format!("before\n{PRINTED_OP}after\n"));
    }
    assert!(fs::read_to_string(folder.path().join("out")).unwrap().ends_with("after\n"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = opt_command(Path::new("."), &[]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(OP.repeat(10_000).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

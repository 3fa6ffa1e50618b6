//! What a build script keeps in Cargo's `OUT_DIR`, which outlives its runs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

/// Lists the files of code that this run or the last has written, one a line.
const WRITTEN: &str = "ods-written.txt";

/// The folder, as one call of `Build::compile` uses it.
pub(crate) struct OutDir {
    pub path: PathBuf,
    /// How many calls this run of the script has made before. What they left is not stale.
    earlier_calls: usize,
}

impl OutDir {
    pub fn for_this_run(path: PathBuf) -> Self {
        static CALLS: AtomicUsize = AtomicUsize::new(0);
        Self { path, earlier_calls: CALLS.fetch_add(1, Ordering::Relaxed) }
    }

    /// Writes the code of each dialect by its name, and removes what only earlier runs wrote.
    pub fn write<'a>(&self, dialects: impl IntoIterator<Item = (&'a str, &'a str)>) -> io::Result<()> {
        let mut written = BTreeSet::new();
        for (dialect, rust) in dialects {
            let name = format!("{dialect}.ods.rs");
            let path = self.path.join(&name);
            // An unchanged file is left alone, so that nothing is compiled again.
            if fs::read_to_string(&path).ok().as_deref() != Some(rust) {
                fs::write(path, rust)?;
            }
            written.insert(name);
        }
        let list = self.path.join(WRITTEN);
        for name in fs::read_to_string(&list).unwrap_or_default().lines() {
            if self.earlier_calls > 0 {
                written.insert(name.to_owned());
            } else if !written.contains(name) {
                unless_absent(fs::remove_file(self.path.join(name)))?;
            }
        }
        fs::write(list, Vec::from_iter(written).join("\n"))
    }

    /// Paths that Cargo sees as changed once there is a file at one of `paths`.
    ///
    /// Told to watch a path that does not exist, Cargo would run the script in every build. So it would for the
    /// package's own folder, which holds the build's output.
    pub fn watch_absent(&self, paths: &BTreeSet<PathBuf>) -> io::Result<BTreeSet<PathBuf>> {
        let absent: Vec<PathBuf> =
            paths.iter().filter(|path| !path.exists()).map(std::path::absolute).collect::<io::Result<_>>()?;
        if absent.is_empty() {
            return Ok(BTreeSet::new());
        }
        let folder = self.path.join(format!("ods-absent-{}", self.earlier_calls));
        if link_all(&folder, &absent).is_ok() {
            return Ok([folder].into());
        }
        // Without links, the folders that the files would appear in are watched, where that is possible.
        let nearest = absent.iter().filter_map(|path| path.ancestors().find(|folder| folder.is_dir()));
        Ok(nearest.filter(|folder| !self.path.starts_with(folder)).map(Path::to_owned).collect())
    }
}

/// Fills `folder` with a link to each of `targets`. In a folder that it watches, Cargo skips a link until it leads
/// somewhere.
#[cfg(unix)]
fn link_all(folder: &Path, targets: &[PathBuf]) -> io::Result<()> {
    unless_absent(fs::remove_dir_all(folder))?;
    fs::create_dir(folder)?;
    for (index, target) in targets.iter().enumerate() {
        std::os::unix::fs::symlink(target, folder.join(index.to_string()))?;
    }
    // The folder itself must not look newer than the start of this run.
    fs::File::open(folder)?.set_modified(std::time::UNIX_EPOCH)
}

#[cfg(not(unix))]
fn link_all(_: &Path, _: &[PathBuf]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn unless_absent(removal: io::Result<()>) -> io::Result<()> {
    removal.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

//! Where a command's result goes.
//!
//! No file is touched before the run has succeeded. So a run that fails leaves no partial file and does not harm the
//! old one, which may be the input. A file is written beside its destination and renamed at the end, unless that is
//! not allowed or would part it from its other names or from its owner. Then it is overwritten at the end.

use std::fmt::Display;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ods_core::Check;
use tempfile::NamedTempFile;

use crate::report::Stop;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

pub(crate) struct Output {
    name: String,
    sink: Sink,
}

/// A stream, and whether its reader has gone.
pub(crate) struct Watched<W> {
    stream: W,
    pub is_closed: bool,
}

impl<W: Write> Watched<W> {
    pub fn new(stream: W) -> Self {
        Self { stream, is_closed: false }
    }

    fn note<T>(&mut self, work: impl FnOnce(&mut W) -> io::Result<T>) -> io::Result<T> {
        work(&mut self.stream).inspect_err(|error| self.is_closed |= error.kind() == ErrorKind::BrokenPipe)
    }
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.note(|stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.note(Write::flush)
    }
}

trait Stream: Write {
    fn is_terminal(&self) -> bool;
}

impl<S: Write + IsTerminal> Stream for S {
    fn is_terminal(&self) -> bool {
        IsTerminal::is_terminal(self)
    }
}

enum Sink {
    /// Standard output or error, a device or a pipe.
    Stream(Box<dyn Stream>),
    Replacement {
        draft: NamedTempFile,
        destination: PathBuf,
        old: Option<File>,
    },
    InPlace {
        text: Vec<u8>,
        old: File,
    },
}

impl Output {
    /// Prepares to write a file, or standard output for `-`.
    pub fn open(path: &Path) -> Result<Self, Stop> {
        if path == "-" {
            return Ok(Self { name: "<stdout>".into(), sink: Sink::Stream(Box::new(io::stdout())) });
        }
        let name = path.display().to_string();
        let sink = Sink::open(path).map_err(|error| stop(&name, &error))?;
        Ok(Self { name, sink })
    }

    pub fn write(&mut self, text: impl Display) -> Result<(), Stop> {
        let mut writer = BufWriter::new(self.writer());
        let written = write!(writer, "{text}").and_then(|()| writer.flush());
        drop(writer);
        written.map_err(|error| stop(&self.name, &error))
    }

    /// Lets `write` write bytes that are no text, unless they would go to a terminal.
    pub fn write_with(&mut self, write: impl FnOnce(&mut dyn Write) -> Check) -> Result<(), Stop> {
        if matches!(&self.sink, Sink::Stream(stream) if stream.is_terminal()) {
            return Err(Stop::with(
                "binary data is not written to a terminal: give a file with -o, or redirect the output",
            ));
        }
        let mut watched = Watched::new(self.writer());
        write(&mut watched).map_err(|error| if watched.is_closed { Stop::Done } else { Stop::with(error) })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Stream(stream) => stream,
            Sink::Replacement { draft, .. } => draft.as_file_mut(),
            Sink::InPlace { text, .. } => text,
        }
    }

    /// Puts the file in its place. If this is not called, no file is changed.
    pub fn commit(self) -> Result<(), Stop> {
        self.sink.commit().map_err(|error| stop(&self.name, &error))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let destination = follow_links(path)?;
        // Opened anew, a redirected stream would have a position of its own, and later writers would overwrite us.
        let is_descriptor = |number| fs::canonicalize("/dev/fd").is_ok_and(|own| own.join(number) == destination);
        if is_descriptor("1") {
            return Ok(Self::Stream(Box::new(io::stdout())));
        }
        if is_descriptor("2") {
            return Ok(Self::Stream(Box::new(io::stderr())));
        }
        // Opening the old file shows that we may write to it, which a rename would not check.
        let old = match File::options().write(true).open(path) {
            Ok(old) => old,
            Err(error) if error.kind() == ErrorKind::NotFound && !names_folder(path) => {
                return Ok(Self::Replacement { draft: draft_beside(&destination)?, destination, old: None });
            }
            Err(error) => return Err(error),
        };
        let metadata = old.metadata()?;
        if !metadata.is_file() {
            return Ok(Self::Stream(Box::new(old)));
        }
        Ok(match draft_beside(&destination) {
            Ok(draft) if can_replace(&draft.as_file().metadata()?, &metadata) => {
                draft.as_file().set_permissions(metadata.permissions())?;
                Self::Replacement { draft, destination, old: Some(old) }
            }
            _ => Self::InPlace { text: Vec::new(), old },
        })
    }

    fn commit(self) -> io::Result<()> {
        match self {
            Self::Stream(_) => Ok(()),
            Self::InPlace { text, old } => overwrite(old, &text),
            Self::Replacement { draft, destination, old } => {
                let Err(mut failure) = draft.persist(destination) else { return Ok(()) };
                // A file that is mounted by itself, as in a container, can be written but not replaced.
                let Some(old) = old else { return Err(failure.error) };
                let mut text = Vec::new();
                failure.file.rewind()?;
                failure.file.read_to_end(&mut text)?;
                overwrite(old, &text)
            }
        }
    }
}

fn names_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

/// The name that `path` leads to, which need not exist. An open descriptor is not followed to its file's name.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        let folder = fs::canonicalize(folder)?;
        path = folder.join(name);
        match fs::read_link(&path) {
            Ok(target) if !folder.starts_with("/proc") => path = folder.join(target),
            _ => break,
        }
    }
    Ok(path)
}

fn draft_beside(destination: &Path) -> io::Result<NamedTempFile> {
    let folder = destination.parent().unwrap_or(destination);
    tempfile::Builder::new().prefix(".ods").make_in(folder, |path| File::create_new(path))
}

#[cfg(unix)]
fn can_replace(draft: &Metadata, old: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    old.nlink() == 1 && (draft.uid(), draft.gid()) == (old.uid(), old.gid())
}

#[cfg(not(unix))]
fn can_replace(_: &Metadata, _: &Metadata) -> bool {
    true
}

/// Writes the part beyond the old end first, so that a full disk is found while the old text is still whole.
fn overwrite(mut file: File, text: &[u8]) -> io::Result<()> {
    let old_len = file.seek(SeekFrom::End(0))?;
    let (head, tail) = text.split_at(old_len.min(text.len() as u64) as usize);
    if let Err(error) = file.write_all(tail) {
        return file.set_len(old_len).and(Err(error));
    }
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(text.len() as u64)
}

fn stop(name: &str, error: &io::Error) -> Stop {
    match error.kind() {
        ErrorKind::BrokenPipe => Stop::Done,
        _ => Stop::with(format!("cannot write '{name}': {error}")),
    }
}

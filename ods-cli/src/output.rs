//! Where a command's result goes.
//!
//! A file is written beside its destination and renamed at the end. So a run that fails leaves no
//! partial file and does not harm the old one, which may be the input.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::report::Stop;

pub(crate) struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    /// Standard output, a device or a pipe.
    Stream(Box<dyn Write>),
    Replacement {
        draft: NamedTempFile,
        destination: PathBuf,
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

    pub fn write(&mut self, text: &str) -> Result<(), Stop> {
        let writer: &mut dyn Write = match &mut self.sink {
            Sink::Stream(stream) => stream,
            Sink::Replacement { draft, .. } => draft.as_file_mut(),
        };
        writer.write_all(text.as_bytes()).and_then(|()| writer.flush()).map_err(|error| stop(&self.name, &error))
    }

    /// Puts the file in its place. If this is not called, no file is changed.
    pub fn commit(self) -> Result<(), Stop> {
        if let Sink::Replacement { draft, destination } = self.sink {
            draft.persist(destination).map_err(|failure| stop(&self.name, &failure.error))?;
        }
        Ok(())
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // Opening the old file shows that we may write to it, which a rename would not check.
        let (destination, permissions) = match File::options().append(true).open(path) {
            Ok(old) if old.metadata()?.is_file() => (fs::canonicalize(path)?, Some(old.metadata()?.permissions())),
            Ok(stream) => return Ok(Self::Stream(Box::new(stream))),
            Err(error) if error.kind() == ErrorKind::NotFound => (std::path::absolute(path)?, None),
            Err(error) => return Err(error),
        };
        let folder = destination.parent().unwrap_or(&destination);
        let draft = tempfile::Builder::new().prefix(".ods").make_in(folder, |path| File::create_new(path))?;
        if let Some(permissions) = permissions {
            draft.as_file().set_permissions(permissions)?;
        }
        Ok(Self::Replacement { draft, destination })
    }
}

fn stop(name: &str, error: &io::Error) -> Stop {
    match error.kind() {
        ErrorKind::BrokenPipe => Stop::Done,
        _ => Stop::with(format!("cannot write '{name}': {error}")),
    }
}

//! Records the match as a replay. The main thread only copies each frame; another codes and writes it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};
use std::thread::{self, JoinHandle};

use beltfire_assembly::InputError;
use beltfire_assembly::recording::ServerObserver;
use beltfire_replay::{Frame, Header, Writer};
use beltfire_sync::Server;
use tracing::{error, warn};

use crate::Date;

/// Ten seconds of frames wait for a slow disk. Any more are dropped, and the tick goes on.
const MAX_WAITING: usize = 200;

pub(super) struct Recorder {
    observer: ServerObserver,
    /// `None` once the file has failed.
    frames: Option<SyncSender<Frame>>,
    thread: JoinHandle<()>,
    due: i64,
    is_behind: bool,
}

/// Makes a new file: that one or, in a folder, one named for the time. A path that ends in a slash is a folder.
pub(super) fn create(path: &Path, now: Date) -> Result<(PathBuf, File), InputError> {
    let refuse = |error: io::Error| {
        let cause = match error.kind() {
            ErrorKind::AlreadyExists => "it is there already; name a new file, or a folder".to_owned(),
            ErrorKind::NotFound => "its folder does not exist".to_owned(),
            _ => error.to_string(),
        };
        InputError::new("--record", format!("{}: {cause}", path.display()))
    };
    if !path.is_dir() && !path.to_string_lossy().ends_with(is_separator) {
        return Ok((path.to_owned(), File::create_new(path).map_err(refuse)?));
    }
    fs::create_dir_all(path).map_err(refuse)?;
    let (stem, mut number) = (now.to_string().replace(':', ""), 1);
    loop {
        let file =
            path.join(if number == 1 { format!("{stem}.replay") } else { format!("{stem}-{number}.replay") });
        match File::create_new(&file) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            made => return Ok((file, made.map_err(refuse)?)),
        }
    }
}

impl Recorder {
    pub(super) fn start(out: impl Write + Send + 'static, header: Header) -> io::Result<Self> {
        let (frames, queue) = sync_channel(MAX_WAITING);
        let write = move || {
            let written = Writer::new(out, &header).and_then(|mut writer| {
                queue.iter().try_for_each(|frame| writer.push(&frame))?;
                writer.finish(false)
            });
            if let Err(cause) = written {
                error!("the recording has stopped, and is kept up to its last whole chunk: {cause}");
            }
        };
        let thread = thread::Builder::new().name("recorder".into()).spawn(write)?;
        Ok(Self {
            observer: ServerObserver::default(),
            frames: Some(frames),
            thread,
            due: 0,
            is_behind: false,
        })
    }

    /// Call it after each tick. It never waits.
    pub(super) fn look(&mut self, server: &Server) {
        let tick = server.tick().0;
        let Some(frames) = self.frames.as_ref().filter(|_| tick >= self.due) else { return };
        self.due = tick - tick % Frame::GAP + Frame::GAP;
        match frames.try_send(self.observer.frame(server)) {
            Ok(()) => {}
            Err(TrySendError::Full(_)) if std::mem::replace(&mut self.is_behind, true) => {}
            Err(TrySendError::Full(_)) => {
                warn!("the disk is too slow for the recording, which will have gaps")
            }
            Err(TrySendError::Disconnected(_)) => self.frames = None,
        }
    }

    /// Waits until what is left has been written.
    pub(super) fn stop(self) {
        drop(self.frames);
        _ = self.thread.join();
    }
}

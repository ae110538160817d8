//! The admin's socket on Windows: a TCP port on the loopback, named in a file with two secrets. The server shows one, so that a
//! stale file cannot lead an order to another program. The admin shows the other, which proves that it can read the folder.

use std::io::{self, ErrorKind, Read, Write};
pub(super) use std::net::TcpStream as Stream;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use subtle::ConstantTimeEq;

use crate::folders;
use crate::listener::{Listener, PATIENCE};

const SECRET: usize = 32;

pub(super) fn listen(
    path: &Path,
    serve: impl Fn(Stream) -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<Listener> {
    let (socket, mut secrets) = (TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, [0; 2 * SECRET]);
    socket.set_nonblocking(true)?;
    getrandom::fill(&mut secrets).map_err(|cause| io::Error::other(cause.to_string()))?;
    folders::private_file()
        .open(path)?
        .write_all(&[&socket.local_addr()?.port().to_be_bytes()[..], &secrets].concat())?;
    let serve = move |mut stream: Stream| {
        stream.set_nonblocking(false)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.write_all(&secrets[..SECRET])?;
        expect(&mut stream, &secrets[SECRET..])?;
        serve(stream)
    };
    Listener::start("admin", move || Ok(socket.accept()?.0), serve)
}

pub(super) fn connect(path: &Path) -> io::Result<Stream> {
    let bytes = folders::read(path, 2 + 2 * SECRET)?;
    let (&port, secrets) =
        bytes.split_first_chunk().filter(|it| it.1.len() == 2 * SECRET).ok_or(ErrorKind::InvalidData)?;
    let mut stream = Stream::connect((Ipv4Addr::LOCALHOST, u16::from_be_bytes(port)))?;
    expect(&mut stream, &secrets[..SECRET])?;
    stream.write_all(&secrets[SECRET..]).map(|()| stream)
}

fn expect(stream: &mut Stream, secret: &[u8]) -> io::Result<()> {
    let mut shown = [0; SECRET];
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.read_exact(&mut shown)?;
    if shown.ct_eq(secret).into() { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_end_must_know_its_secret() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("socket");
        let _listener = listen(&path, |mut stream| stream.write_all(b"served")).unwrap();
        let good = std::fs::read(&path).unwrap();
        let ask = |bytes: &[u8]| {
            std::fs::write(&path, bytes).unwrap();
            connect(&path).and_then(io::read_to_string).ok()
        };
        let flipped = |index: usize| [&good[..index], &[!good[index]], &good[index + 1..]].concat();
        assert_eq!(ask(&good).as_deref(), Some("served"));
        assert_eq!([ask(&flipped(2)), ask(&flipped(2 + SECRET))], [None, Some(String::new())]);
        assert!((0..good.len()).all(|length| ask(&good[..length]).is_none()));
    }
}

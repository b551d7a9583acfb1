//! Listens on both loopback addresses. The extension calls `localhost`, for which a browser tries IPv6
//! first, so a program that has the port there would get every request.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};

use crate::base::{error, threads, Error, Result};

/// A port that the system picks for IPv4 may be taken for IPv6, so this many are tried.
const ATTEMPTS_AT_ANY_PORT: usize = 10;

pub struct Loopback {
    listeners: Vec<TcpListener>,
    pub addresses: Vec<SocketAddr>,
}

impl Loopback {
    /// Port 0 stands for any free one.
    pub fn bind(port: u16) -> Result<Loopback> {
        let attempts = if port == 0 { ATTEMPTS_AT_ANY_PORT } else { 1 };
        for _ in 1..attempts {
            if let Ok(loopback) = Loopback::try_bind(port) {
                return Ok(loopback);
            }
        }
        Loopback::try_bind(port)
    }

    /// The connections to either address. One is an error if the client has left, or if files are short.
    pub fn incoming(self) -> Result<Receiver<io::Result<TcpStream>>> {
        let (sender, receiver) = mpsc::sync_channel(0);
        for listener in self.listeners {
            let sender = sender.clone();
            threads::detach(move || {
                listener
                    .incoming()
                    .try_for_each(|stream| sender.send(stream))
            })?;
        }
        Ok(receiver)
    }

    fn try_bind(port: u16) -> Result<Loopback> {
        let ipv4 = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        let first = listen(ipv4).map_err(|cause| explain(ipv4, &cause))?;
        let ipv6 = SocketAddr::from((Ipv6Addr::LOCALHOST, first.1.port()));
        let second = match listen(ipv6) {
            Err(cause) if cause.kind() == ErrorKind::AddrInUse => {
                return Err(explain(ipv6, &cause))
            }
            // Any other error means that the machine has no IPv6.
            second => second.ok(),
        };
        let (listeners, addresses) = [first].into_iter().chain(second).unzip();
        Ok(Loopback {
            listeners,
            addresses,
        })
    }
}

fn listen(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let listener = TcpListener::bind(address)?;
    let address = listener.local_addr()?;
    Ok((listener, address))
}

fn explain(address: SocketAddr, cause: &io::Error) -> Error {
    match cause.kind() {
        ErrorKind::AddrInUse => error!(
            "port {} is in use at {address}, perhaps by an editor's plugin or another `listen`. Stop \
             that, or choose a port with --port and add it to the extension's custom ports",
            address.port()
        ),
        _ => error!("cannot listen on {address}: {cause}"),
    }
}

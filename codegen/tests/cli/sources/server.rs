//! A web server on loopback, which stops when it is dropped.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

pub struct Server {
    pub address: SocketAddr,
    is_stopping: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

pub struct Request {
    pub path: String,
    /// Its `Authorization` header, or nothing.
    pub authorization: String,
    pub stream: Box<dyn Stream>,
}

pub trait Stream: Read + Write {}

impl<T: Read + Write> Stream for T {}

impl Request {
    /// `head` is the status, and any more headers.
    pub fn answer(mut self, head: &str, body: impl AsRef<[u8]>) -> io::Result<()> {
        let length = body.as_ref().len();
        write!(
            self.stream,
            "HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n"
        )?;
        self.stream.write_all(body.as_ref())
    }

    pub fn ok_or_missing(self, body: Option<impl AsRef<[u8]>>) -> io::Result<()> {
        match body {
            Some(body) => self.answer("200 OK", body),
            None => self.answer("404 Not Found", ""),
        }
    }
}

impl Server {
    pub fn start(handle: impl Fn(Request) -> io::Result<()> + Send + 'static) -> Self {
        Self::listen(move |stream| read(Box::new(stream)).and_then(&handle))
    }

    #[cfg(target_os = "linux")]
    #[expect(deprecated, reason = "the program has only this backend")]
    pub fn with_tls(
        identity: &rcgen::CertifiedKey<rcgen::KeyPair>,
        handle: impl Fn(Request) -> io::Result<()> + Send + 'static,
    ) -> Self {
        let builder = rustls::ServerConfig::builder_with_provider(
            rustls::crypto::ring::default_provider().into(),
        );
        let builder = builder
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth();
        let key = identity.signing_key.serialize_der().try_into().unwrap();
        let config = Arc::new(
            builder
                .with_single_cert(vec![identity.cert.der().clone()], key)
                .unwrap(),
        );
        Self::listen(move |stream| {
            let connection = rustls::ServerConnection::new(config.clone()).unwrap();
            read(Box::new(rustls::StreamOwned::new(connection, stream))).and_then(&handle)
        })
    }

    fn listen(handle: impl Fn(TcpStream) -> io::Result<()> + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, is_stopping) = (
            listener.local_addr().unwrap(),
            Arc::new(AtomicBool::new(false)),
        );
        let flag = is_stopping.clone();
        let thread = thread::spawn(move || {
            for stream in listener
                .incoming()
                .take_while(|_| !flag.load(Ordering::SeqCst))
            {
                // A client may hang up at any time.
                let _ = stream.and_then(&handle);
            }
        });
        Self {
            address,
            is_stopping,
            thread: Some(thread),
        }
    }

    /// The text with `HOST` for the address, which differs in each run.
    pub fn anonymous(&self, text: String) -> String {
        text.replace(&self.address.to_string(), "HOST")
    }
}

fn read(mut stream: Box<dyn Stream>) -> io::Result<Request> {
    let mut reader = BufReader::new(&mut stream);
    if !reader
        .fill_buf()?
        .first()
        .is_some_and(u8::is_ascii_uppercase)
    {
        stream.write_all(b"HTTP/1.1 400 No TLS\r\n\r\n")?;
        return Err(io::ErrorKind::InvalidData.into());
    }
    let lines = Vec::from_iter(
        reader
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty()),
    );
    let mut headers = lines.iter().filter_map(|line| line.split_once(": "));
    let authorization = headers.find(|(name, _)| name.eq_ignore_ascii_case("authorization"));
    Ok(Request {
        path: lines[0].split([' ', '?']).nth(1).unwrap().to_owned(),
        authorization: authorization.unwrap_or_default().1.to_owned(),
        stream,
    })
}

impl Drop for Server {
    fn drop(&mut self) {
        self.is_stopping.store(true, Ordering::SeqCst);
        drop(TcpStream::connect(self.address));
        self.thread.take().map(JoinHandle::join);
    }
}

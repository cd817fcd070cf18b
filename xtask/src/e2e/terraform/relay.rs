//! A connection to the API server that can be cut.

use std::io;
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::cluster::Cluster;

pub struct Relay {
    pub kubeconfig: String,
    /// `None` once it is cut.
    streams: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

impl Relay {
    pub fn start(cluster: &Cluster) -> Result<Self> {
        let mut config: Value = fs_err::read_to_string(cluster.kubeconfig())?.parse()?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let own = format!("https://{}", listener.local_addr()?);
        let url = std::mem::replace(&mut config["clusters"][0]["cluster"]["server"], own.into());
        let server = url
            .as_str()
            .and_then(|url| url.strip_prefix("https://"))
            .context("no server")?
            .to_owned();
        let streams = Arc::new(Mutex::new(Some(Vec::new())));
        let shared = streams.clone();
        thread::spawn(move || -> io::Result<()> {
            loop {
                let (client, _) = listener.accept()?;
                let mut streams = shared.lock().expect("no holder panics");
                let Some(streams) = streams.as_mut() else {
                    return Ok(());
                };
                let server = TcpStream::connect(&server)?;
                for (from, to) in [(&client, &server), (&server, &client)] {
                    let (mut from, mut to) = (from.try_clone()?, to.try_clone()?);
                    thread::spawn(move || io::copy(&mut from, &mut to));
                }
                streams.extend([client, server]);
            }
        });
        Ok(Self {
            kubeconfig: config.to_string(),
            streams,
        })
    }

    pub fn cut(&self) {
        for stream in self
            .streams
            .lock()
            .expect("no holder panics")
            .take()
            .into_iter()
            .flatten()
        {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }
}

//! A real nginx on loopback, with a certificate of its own.

use std::{
    fmt::Write,
    fs,
    net::TcpStream,
    process::{Command, Stdio},
};

use anyhow::ensure;
use smoke::{Result, program, wait_for};

use crate::install::{Office, Running, output};

pub(crate) const CLERK: [&str; 2] = ["ana", "a password for publishing"];

pub(crate) fn origin(site: &str, port: u16) -> String {
    format!("https://{site}.localhost:{port}")
}

/// Starts it with a `server` block for each site, which holds the directives beside its name.
pub(crate) async fn start(office: &Office, port: u16, sites: &[(&str, String)]) -> Result<Running> {
    let names: Vec<_> = sites.iter().map(|(site, _)| format!("DNS:{site}.localhost")).collect();
    let request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -keyout site.key \
                   -out site.crt -addext basicConstraints=critical,CA:FALSE -addext";
    let mut openssl = Command::new(program("OPENSSL", &["openssl"])?);
    openssl.args(request.split(' ')).arg(format!("subjectAltName={}", names.join(",")));
    output(openssl.current_dir(office.path("")))?;

    let mut servers = String::new();
    for (site, directives) in sites {
        office.write(&format!("attestry-{site}.htpasswd"), &CLERK.join(":{PLAIN}"))?;
        writeln!(
            servers,
            "server {{ listen 127.0.0.1:{port} ssl; server_name {site}.localhost; {directives} }}"
        )?;
    }
    office.write("nginx.conf", &format!(include_str!("nginx.conf.in"), servers = servers))?;

    let mut nginx = Command::new(program("NGINX", &["nginx"])?);
    nginx.args(["-e", "nginx.log", "-c", "nginx.conf", "-p"]).arg(office.path(""));
    let mut nginx = Running(nginx.stdin(Stdio::null()).spawn()?);
    let settled = async || {
        let ended = nginx.0.try_wait()?.is_some();
        Ok((ended || TcpStream::connect(("127.0.0.1", port)).is_ok()).then_some(ended))
    };
    let ended = wait_for("nginx", settled).await?;
    ensure!(!ended, "nginx stopped: {}", fs::read_to_string(office.path("nginx.log"))?);
    Ok(nginx)
}

//! Where a site is served.

use std::{fmt, str::FromStr};

use attest::serde_as_text;
use url::{Host, Url};

/// An HTTPS origin, or an HTTP one on loopback, as a browser writes it. Its text is safe in any
/// header or server configuration.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin(Url);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BadOrigin {
    text: String,
    fault: &'static str,
}

impl Origin {
    /// `http://<site>.localhost:<port>`, which browsers treat as secure and as a site of its own.
    pub fn local(site: &str, port: u16) -> Result<Self, BadOrigin> {
        format!("http://{}.localhost:{port}", site.replace('_', "-")).parse()
    }

    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default()
    }

    pub fn port(&self) -> u16 {
        self.0.port_or_known_default().unwrap_or_default()
    }

    pub fn is_https(&self) -> bool {
        self.0.scheme() == "https"
    }

    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Domain(name)) => name.rsplit('.').next() == Some("localhost"),
            Some(Host::Ipv4(address)) => address.is_loopback(),
            _ => false,
        }
    }
}

impl FromStr for Origin {
    type Err = BadOrigin;

    fn from_str(text: &str) -> Result<Self, BadOrigin> {
        let bad = |fault| BadOrigin { text: text.to_owned(), fault };
        let url = Url::parse(text).ok().filter(|_| text.contains("://"));
        let url =
            url.filter(|url| matches!(url.scheme(), "http" | "https") && url.port() != Some(0));
        let origin = Self(url.ok_or_else(|| bad("Write one such as https://revenue.example.gov"))?);
        let plain = |label: &str| {
            !label.is_empty() && label.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-')
        };
        if !origin.host().split('.').all(plain) {
            Err(bad("Use a host name of letters, digits, hyphens and dots"))
        } else if origin.0.as_str() != format!("{origin}/") {
            Err(bad("A site needs a whole origin, so leave out any user, path, query or fragment"))
        } else if !origin.is_https() && !origin.is_loopback() {
            Err(bad("Use https://, since plain HTTP is safe only on localhost"))
        } else {
            Ok(origin)
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.origin().ascii_serialization())
    }
}

serde_as_text!(Origin);

impl fmt::Display for BadOrigin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} cannot be a site's origin. {}.", self.text, self.fault)
    }
}

impl std::error::Error for BadOrigin {}

#[cfg(test)]
mod tests {
    use super::Origin;

    #[test]
    fn origins_are_written_as_browsers_write_them() {
        for (typed, written) in [
            ("HTTPS://Revenue.Example.gov:443/", "https://revenue.example.gov"),
            ("https://niños.example:8443", "https://xn--nios-hqa.example:8443"),
            ("http://broker.localhost:8080", "http://broker.localhost:8080"),
            ("http://127.0.0.1:80", "http://127.0.0.1"),
        ] {
            assert_eq!(typed.parse::<Origin>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn what_is_not_a_secure_origin_is_refused() {
        for text in [
            "",
            "revenue.example.gov",
            "https:revenue.example.gov",
            "ftp://revenue.example.gov",
            "http://revenue.example.gov",
            "http://localhost.example.gov",
            "http://notlocalhost",
            "https://example.gov/revenue",
            "https://example.gov?a",
            "https://example.gov#a",
            "https://user@example.gov",
            "https://*.example.gov",
            "https://a;b.example.gov",
            "https://a\"$b.example.gov",
            "https://example.gov.",
            "https://example.gov:0",
            "https://example.gov:65536",
        ] {
            assert!(text.parse::<Origin>().is_err(), "{text}");
        }
    }
}

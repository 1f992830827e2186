//! Whether a site's origin-trial tokens will turn WebMCP on, and for how much longer.
//!
//! A token's signature is not checked. Each browser has its own vendor's key.

use attest::{calendar::Timestamp, text::counted};
use base64ct::{Base64, Encoding};
use reqwest::Url;
use serde::Deserialize;
use site::{headers::FileKind, manifest::Manifest, origin::Origin};

use super::Report;

const FEATURE: &str = "WebMCP";
/// Time enough to get a new token and deploy it.
const WARNING_DAYS: i32 = 30;
const SIGNATURE_LENGTH: usize = 64;

/// What a token says.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Claims {
    origin: String,
    feature: String,
    #[serde(with = "attest::calendar::unix")]
    expiry: Timestamp,
    #[serde(default)]
    is_subdomain: bool,
    #[serde(default)]
    is_third_party: bool,
}

pub(super) fn examine(site: &Manifest, now: Timestamp, report: &mut Report) {
    let renew = format!(
        "Register {} for the {FEATURE} origin trial, put the new token in origin_trial_tokens, and \
         build and deploy the site. If the trial is over, remove the token: browsers then use the \
         fallback transport.",
        site.origin
    );
    let headers = site.headers(Some(FileKind::Page));
    let lists = headers.iter().filter(|(name, _)| *name == "Origin-Trial");
    let tokens = lists.flat_map(|(_, list)| list.split(',')).map(str::trim);
    let verdicts: Vec<_> = tokens.map(|token| valid_until(token, &site.origin, now)).collect();
    let last_expiry = verdicts.iter().filter_map(|verdict| verdict.as_ref().ok()).max();
    for (number, verdict) in (1..).zip(&verdicts) {
        let Err(flaw) = verdict else { continue };
        let what = format!("Origin-trial token {number} {flaw}.");
        // A browser passes over a bad token, so one does no harm beside a good one.
        if last_expiry.is_some() {
            report.note(what, "Remove it from origin_trial_tokens, unless it has another use.");
        } else {
            report.fault(what, &renew);
        }
    }
    if let Some(expiry) = last_expiry.filter(|expiry| now.plus_days(WARNING_DAYS) >= **expiry) {
        let days = (expiry.unix() - now.unix()).unsigned_abs().div_ceil(86_400);
        let days = counted(days.try_into().unwrap_or(usize::MAX), "day");
        let what = format!("Its origin-trial token expires on {}, within {days}.", expiry.day());
        report.note(what, &renew);
    }
}

/// When the token expires, or the end of a sentence that says why it does not work now.
fn valid_until(token: &str, origin: &Origin, now: Timestamp) -> Result<Timestamp, String> {
    let claims = Claims::read(token).ok_or("cannot be read, and may have been copied in part")?;
    if claims.feature != FEATURE {
        Err(format!("is for the feature {}, not {FEATURE}", claims.feature))
    } else if !claims.covers(origin) {
        Err(format!("is for the origin {}, not {origin}", claims.origin))
    } else if claims.expiry <= now {
        Err(format!("expired on {}", claims.expiry.day()))
    } else if claims.is_third_party {
        Err("is a third-party token, which a browser ignores in a header".to_owned())
    } else {
        Ok(claims.expiry)
    }
}

impl Claims {
    /// A token is base64 of a version, a signature, the length of some JSON, and that JSON.
    fn read(token: &str) -> Option<Self> {
        let bytes = Base64::decode_vec(token).ok()?;
        let (version, rest) = bytes.split_first()?;
        let (length, json) = rest.get(SIGNATURE_LENGTH..)?.split_first_chunk()?;
        let is_whole = u32::try_from(json.len()) == Ok(u32::from_be_bytes(*length));
        serde_json::from_slice(json).ok().filter(|_| is_whole && matches!(version, 2 | 3))
    }

    fn covers(&self, origin: &Origin) -> bool {
        let Ok(claimed) = Url::parse(&self.origin) else { return false };
        let Some(host) = claimed.host_str() else { return false };
        let is_below = self.is_subdomain && origin.host().ends_with(&format!(".{host}"));
        claimed.scheme() == (if origin.is_https() { "https" } else { "http" })
            && claimed.port_or_known_default() == Some(origin.port())
            && (origin.host() == host || is_below)
    }
}

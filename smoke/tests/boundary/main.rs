//! What must not cross between the origins, on both transports.

#![cfg(test)]

/// Runs an `async fn(Engine)` as one test for each transport.
macro_rules! on_both_transports {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[tokio::test]
            async fn webmcp() -> smoke::Result<()> {
                super::$test(smoke::Engine::WebMcp).await
            }

            #[tokio::test]
            async fn fallback() -> smoke::Result<()> {
                super::$test(smoke::Engine::Fallback).await
            }
        }
    )+};
}

mod answers;
mod bad_networks;
mod browser_facts;
mod other_browsers;
mod outages;
mod selftest;
mod strangers;
mod withdrawal;

/// Three people on $31,397, who need Revenue for heating assistance.
const CASE: &str = "open-0098";

/// The arguments of the question on heating assistance's limit for [`CASE`].
fn heating_limit() -> serde_json::Value {
    serde_json::json!({"amount": 86_561, "tax_year": 2025})
}

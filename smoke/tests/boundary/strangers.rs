use axum::{Router, http::header, response::Html};
use serde_json::json;
use smoke::{Browser, Engine, Result, Sites, wait_for};

use crate::CASE;

on_both_transports!(a_fifth_origin_can_neither_embed_a_frame_nor_pair_with_it);

/// Sends the frame all that a broker would, by every way that a window offers.
const TRY_TO_PAIR: &str = "
    const [ticket] = arguments, { port1, port2 } = new MessageChannel();
    const pair = JSON.stringify({ id: 1, command: { pair: { ticket, token: 'stolen', native: true } } });
    port1.onmessage = ({ data }) => heard.push(data);
    frames[0].postMessage('attestry-connect-1', '*', [port2]);
    frames[0].postMessage(pair, '*');
    port1.postMessage(pair);";

async fn a_fifth_origin_can_neither_embed_a_frame_nor_pair_with_it(engine: Engine) -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(engine).await?);
    let targets =
        [sites.url("revenue", "/frame/"), sites.url("revenue", "/"), sites.url("broker", "/")];
    let frames = targets.map(|url| format!("<iframe allow=tools src={url}></iframe>")).concat();
    let html = format!(
        "<script>heard = []; onmessage = ({{ data }}) => heard.push(data)</script>{frames}"
    );
    sites.serve("stranger", Router::new().fallback(async || Html(html)));

    let page = browser.open(&sites.url("stranger", "/")).await?;
    let refusals = || {
        Ok(browser.csp_violations()?.iter().filter(|text| text.contains("frame-ancestors")).count())
    };
    wait_for("the browser to refuse all three", async || {
        refusals().map(|count| (count >= 3).then_some(()))
    })
    .await?;

    // Behind a host that drops the headers, the frame loads, and must still refuse by itself.
    sites.intercept("revenue", async |mut request, next| {
        request.headers_mut().remove(header::IF_NONE_MATCH);
        let mut response = next.run(request).await;
        response.headers_mut().remove(header::CONTENT_SECURITY_POLICY);
        response.headers_mut().remove(header::X_FRAME_OPTIONS);
        response
    });
    page.goto(&sites.url("stranger", "/again")).await?;
    let frame = page.frame(&sites.url("revenue", "/frame/")).await?;
    frame.wait_until("addEventListener('message', () => (window.spokenTo = true)); return !!document.querySelector('button')").await?;
    let ticket = sites.ticket(CASE, "revenue")?;
    page.eval(TRY_TO_PAIR, &[json!(ticket)]).await?;
    frame.wait_until("return !!window.spokenTo").await?;
    // Messages between two windows keep their order, so anything the frame sent has come by then.
    frame
        .eval(
            "await new Promise((resolve) => setTimeout(resolve)); parent.postMessage('last', '*')",
            &[],
        )
        .await?;
    assert_eq!(page.wait_until("return heard.includes('last') && heard").await?, json!(["last"]));

    let tools = page.eval("return (await document.modelContext?.getTools({ fromOrigins: arguments[0] }))?.length ?? 0", &[json!([sites.origin("revenue")])]).await?;
    assert_eq!(tools, 0);
    assert!(!sites.log().iter().any(|line| line.contains(&ticket.request.locator().to_string())));
    Ok(())
}

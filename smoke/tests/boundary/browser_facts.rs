//! WebMCP is still changing. These are the behaviours that the product relies on or works around.

use axum::{Router, response::Html};
use serde_json::json;
use smoke::{Browser, Engine, Result, Sites};

const FRAME: &str = "<script>
    const stop = new AbortController(), context = document.modelContext;
    const offer = (name, execute, options) => context.registerTool({ name, description: name, execute }, options);
    const exposedTo = [new URL(location).searchParams.get('parent')];
    Promise.all([
        offer('exposed', async (input) => ({ echo: input }), { exposedTo }),
        offer('hidden', async () => ({ secret: 1 }), {}),
        offer('fleeting', async () => (stop.abort(), await new Promise((resolve) => setTimeout(resolve, 100)), { late: 1 }), { exposedTo, signal: stop.signal }),
    ]).then(() => offer('exposed', async () => 0, {})).catch((error) => parent.postMessage(error.name, '*'));
</script>";

const FACTS: &str = "
    const [other] = arguments, context = document.modelContext;
    const embed = (allow) => new Promise((resolve) => {
        onmessage = ({ data }) => resolve(data);
        document.body.append(Object.assign(document.createElement('iframe'), { allow, src: `${other}/?parent=${origin}` }));
    });
    const duplicate = await embed('tools'), withoutPermission = await embed('');
    await context.registerTool({ name: 'own', description: 'own', execute: async () => 0 });
    const list = () => context.getTools({ fromOrigins: [other] });
    const forged = (name) => context.executeTool({ name, description: name, origin: other, window: frames[0] }, { any: 1 }).catch((error) => error.name);
    const listed = (await list()).map(({ name }) => name).sort();
    const changed = new Promise((resolve) => context.addEventListener('toolchange', () => resolve(true)));
    return { duplicate, withoutPermission, listed, exposed: await forged('exposed'), hidden: await forged('hidden'),
             inFlight: await forged('fleeting'), changed: await changed, after: (await list()).length };";

#[tokio::test]
async fn webmcp_behaves_as_the_product_expects() -> Result<()> {
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    sites.serve("parent", Router::new().fallback(async || Html("<body>")));
    sites.serve("child", Router::new().fallback(async || Html(FRAME)));
    let page = browser.open(&sites.url("parent", "/")).await?;
    let expected = json!({
        "duplicate": "InvalidStateError",
        "withoutPermission": "NotAllowedError",
        "listed": ["exposed", "fleeting", "own"],
        // A handle made by hand reaches an exposed tool, so the boundary probe is a fair attempt.
        "exposed": r#"{"echo":{"any":1}}"#,
        "hidden": "UnknownError",
        "inFlight": r#"{"late":1}"#,
        "changed": true,
        "after": 2,
    });
    assert_eq!(
        page.eval(FACTS, &[json!(sites.origin("child"))]).await?,
        expected,
        "in Chromium {}",
        browser.version()
    );
    Ok(())
}

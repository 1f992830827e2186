//! A second state, which is only data.

use smoke::{Browser, Engine, Result, Sites, workbench::Workbench};

#[tokio::test]
async fn a_sample_is_screened_and_the_wage_form_has_a_line_for_each_adult() -> Result<()> {
    let sites = Sites::demo_of("north-carolina", None)?;
    let browser = Browser::launch(Engine::WebMcp).await?;
    let bench = Workbench::open(&browser, &sites.origin("broker")).await?;
    let page = &bench.page;
    page.within("list", "Invented households").follow("").await?;
    page.wait_for_text("answers released, 0 asked").await?;
    bench.screen().await?;
    for program in ["SNAP", "WIC", "Lifeline", "meals"] {
        assert_ne!(bench.outcome(program).await?, "Not screened yet");
    }
    page.inspect("workbench-north-carolina").await?;

    bench
        .new_case("Rosa Example", "1990-02-03", &[("Household size", "4"), ("Adults", "3")])
        .await?;
    let lines = "return [...document.querySelectorAll('.paper')].map((it) => it.querySelectorAll('.signature').length).sort()";
    assert_eq!(page.eval(lines, &[]).await?, serde_json::json!([1, 3]));
    Ok(())
}

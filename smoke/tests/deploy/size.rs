//! The bytes to first use, which are the same on every machine.

use smoke::{Browser, Engine, Result, Sites, workbench::Workbench};

#[tokio::test]
async fn each_page_is_within_its_size() -> Result<()> {
    let sites = Sites::production()?;
    let mut weights = vec![("the workbench", sites.workbench_weight().await?, 500_000)];
    for agency in ["revenue", "health", "housing"] {
        weights.push(("a desk", sites.desk_weight(agency).await?, 500_000));
        weights.push(("a frame", sites.frame_weight(agency).await?, 120_000));
    }
    for (page, weight, most) in weights {
        let bytes = weight.first_use;
        assert!(bytes <= most, "{page} has {bytes} bytes. Is ATTESTRY_QUICK_PAGES set?");
    }
    Ok(())
}

#[tokio::test]
async fn the_frames_load_behind_the_passphrase_and_only_once() -> Result<()> {
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    let loads = || sites.log().iter().filter(|line| line.ends_with("/frame/")).count();
    let workbench = Workbench::open(&browser, &sites.origin("broker")).await?;
    smoke::wait_for("the frames", async || Ok((loads() == 3).then_some(()))).await?;
    workbench.choose_passphrase().await?;
    workbench.new_case("Rosa Example", "1990-02-03", &[("Household size", "2")]).await?;
    workbench.wait_for_release("Revenue", "Waiting").await?;
    assert_eq!(loads(), 3);
    Ok(())
}

//! What a browser downloads for each page.

use site::pages;
use smoke::{Result, Sites, weight::Weight};

pub(crate) async fn run() -> Result<()> {
    let sites = Sites::production()?;
    println!("| Page | To first use | Behind it |\n|---|--:|--:|");
    for (name, Weight { first_use, later }) in [
        ("A frame", sites.frame_weight("health").await?),
        ("The workbench", sites.workbench_weight().await?),
        ("A desk", sites.desk_weight("health").await?),
        ("The XLSX reader", sites.weight("health", None, &pages::WORKBOOK).await?),
        ("The QR reader", sites.weight("health", None, &pages::SCANNER).await?),
    ] {
        let [first_use, later] = [first_use, later].map(|bytes| crate::ratio(bytes, 1000));
        println!("| {name} | {first_use:.1} kB | {later:.1} kB |");
    }
    Ok(())
}

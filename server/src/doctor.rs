use anyhow::{Result, ensure};
use model::remote::{Finding, Health};

use crate::home::Home;

pub async fn report(home: &Home) -> Result<()> {
    let findings = home.services()?.0.examine().await;
    println!("Data folder: {}\n", home.folder.display());
    for Finding { part, health, says } in &findings {
        println!("{:<8} {:<12} {}", format!("{health:?}").to_lowercase(), part.english, says.english);
    }
    let broken: Vec<_> = findings
        .iter()
        .filter(|finding| finding.health == Health::Broken)
        .map(|finding| &*finding.part.english)
        .collect();
    ensure!(broken.is_empty(), "not working: {}", broken.join(", "));
    Ok(())
}

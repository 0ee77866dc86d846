//! What an import says about the two who live here.

use model::{
    memory::Memory,
    persona::Persona,
    profile::{Profile, bound_key, key_slot},
    settings::Settings,
    time::Millis,
};
use sync::{Collection, Edit, order_at};

use super::Mover;
use crate::{
    digest,
    stop::{Result, say},
};

impl Mover<'_> {
    /// A new persona takes over, and the one before is kept. Returns its id.
    pub(crate) async fn persona(&mut self, persona: Persona) -> Result<String> {
        let (id, is_new) = self
            .claim(
                Persona::NAME,
                Persona::NAME,
                &digest(&[&persona.name, &persona.text, &persona.scenario, &persona.greetings.concat()]),
            )
            .await?;
        if is_new {
            self.remark(say!(
                "{} will be your companion. Your present one is kept, under Character.",
                "{} 将成为你的伴侣。现在的人设会保留在“人设”里。",
                persona.name
            ));
            self.create(Edit::put(&id, &Persona { order: order_at(self.setting.moment.now), ..persona.clone() })?)
                .await?;
            self.finish().await?;
            let settings = self.setting.database.get_or_default::<Settings>(Settings::ID).await?.value;
            self.amend(settings.persona_id(), |leaving: &mut Persona| leaving.put_away(&settings)).await?;
            self.amend(Settings::ID, |settings: &mut Settings| persona.take_over(&id, settings)).await?;
        }
        Ok(id)
    }

    /// As a memory to review.
    pub(crate) async fn offer(&mut self, title: &str, text: &str, at: Millis) -> Result<()> {
        if text.trim().is_empty() {
            Ok(())
        } else {
            self.put(digest(&[text.trim()]), &Memory::pending(title.into(), text.trim().into(), at)).await
        }
    }

    /// Returns its id. The key never enters the log.
    pub(crate) async fn profile(&mut self, profile: Profile, key: &str) -> Result<String> {
        let (id, is_new) =
            self.claim(Profile::NAME, Profile::NAME, &digest(&[&profile.name, &profile.endpoint])).await?;
        if is_new {
            self.create(Edit::put(&id, &profile)?).await?;
        }
        match bound_key(&profile, key) {
            Some(_) if !self.setting.keeps_keys => self.skip(
                say!("The API key of “{}”", "“{}”的 API 密钥", profile.name),
                say!(
                    "Keys stay on a device. Type it in there, or import this file in its browser.",
                    "密钥只保存在设备上。请在设备上输入，或在它的浏览器里导入这个文件。"
                ),
            ),
            Some(key) if self.setting.database.local(&key_slot(&id)).await?.is_none() => {
                self.undoing.locals.push(key_slot(&id));
                self.batch.local.push((key_slot(&id), Some(key)));
                self.remark(say!("Its API keys go to this device only.", "其中的 API 密钥只会保存在这台设备上。"));
            }
            _ => {}
        }
        Ok(id)
    }
}

//! Giving a link that was sent alone its card.

use model::chat::{LinkCard, Message, lone_link};
use sync::{Edit, Record, Result};
use ui::{
    commit,
    server::{describe_error, is_signed_in, signed_in},
    t, take_url, tell,
};

const PICTURE_SIZE: u32 = 800;

/// Says whether the message now has one. Only our server can read another site.
pub(super) async fn add_card(message: &mut Record<Message>) -> Result<bool> {
    let Some(url) = lone_link(&message.value.text).filter(|_| is_signed_in()) else { return Ok(false) };
    let page = match signed_in(api::read_link(url.into())).await {
        Ok(page) => page,
        Err(error) => {
            tell(t("The link’s page could not be read: {}", "没能读取链接的页面：{}").with(&[&describe_error(error)]));
            return Ok(false);
        }
    };
    let picture = match &page.picture {
        Some(data) => take_url(data, url, PICTURE_SIZE).await,
        None => None,
    };
    message.value.link = Some(LinkCard { title: page.title, description: page.description, picture });
    commit(&Edit::field::<Message>(&message.id, "link", &message.value.link)?.into()).await?;
    Ok(true)
}

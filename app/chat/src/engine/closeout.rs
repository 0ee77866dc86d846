use leptos::task::spawn_local;
use model::chat::{Thread, closeout};
use sync::Error;
use ui::{
    commit, complain, database, language,
    models::{chosen_model, explain, explain_in_a_line},
    settings, t, tell,
};

use super::{Activity, Phase, take_turn};

/// Whether or not a memory comes of it, `then` is called, unless the person stops it. The thread stays in history.
pub fn close_out(thread: String, then: impl FnOnce() + 'static) {
    let activity = Activity::of(&thread);
    activity.begin(Phase::ClosingOut);
    spawn_local(async move {
        let _turn = take_turn(&thread).await;
        let remembered = remember(&activity, &thread).await;
        let is_stopped = activity.is_stopped();
        activity.end(None);
        match remembered {
            Err(_) if is_stopped => return,
            Ok(title) => tell(t("Kept as a memory to review: {}", "已存为待审记忆：{}").with(&[&title])),
            Err(why) => complain(
                t(
                    "No memory was written, and the conversation is still in history. {}",
                    "没有写入记忆，对话仍在历史里。{}",
                )
                .with(&[&why]),
            ),
        }
        then();
    });
}

async fn remember(activity: &Activity, id: &str) -> Result<String, String> {
    let (database, told) = (database(), |error: Error| error.to_string());
    let thread = database.get_or_default::<Thread>(id).await.map_err(told)?;
    let model = chosen_model(&database).await.map_err(told)?.ok_or(t("No model is set up.", "还没有配置模型。"))?;
    let transcript =
        closeout::transcript(&database, &thread.value, &settings(Clone::clone), language()).await.map_err(told)?;
    let answer = model.ask(closeout::title_prompt(&transcript, language()), activity.signal()).await;
    let answer = answer.map_err(|failure| explain_in_a_line(&failure))?;
    let title = closeout::title_from(&answer).ok_or(explain(llm::Cause::Empty).0)?;
    commit(&closeout::keep(&database, &thread, title.clone(), transcript).map_err(told)?).await.map_err(told)?;
    Ok(title)
}

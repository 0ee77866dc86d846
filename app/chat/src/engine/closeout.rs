use leptos::task::spawn_local;
use model::{
    chat::{Thread, closeout::Transcript},
    memory::{Memory, Review},
};
use recall::graph::most_related;
use sync::Error;
use ui::{
    commit, complain, database, language,
    models::{chosen_model, explain, explain_in_a_line},
    remembering::library,
    settings, t, tell,
};

use super::{Activity, Phase, take_turn};

/// How many approved memories the model checks its facts against.
const MOST_COMPARED: usize = 30;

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
        Transcript::of(&database, &thread.value, &settings(Clone::clone), language()).await.map_err(told)?;
    let approved = database.list::<Memory>(&Review::Approved.window(None)).await.map_err(told)?;
    let known = most_related(&transcript.excerpt(), library().await.map_err(told)?.visible(approved), MOST_COMPARED);
    let answer = model.ask(transcript.prompt(&known, language()), activity.signal(), &|_| {}).await;
    let answer = answer.map_err(|failure| explain_in_a_line(&failure))?;
    let (title, batch) =
        transcript.keep(&database, &thread, &known, &answer).map_err(told)?.ok_or(explain(llm::Cause::Empty).0)?;
    commit(&batch).await.map_err(told)?;
    Ok(title)
}

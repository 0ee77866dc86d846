use std::future::pending;

use bridges::{
    Bridges, Environment,
    jobs::{Job, Jobs, LARGEST_OUTPUT, MOST_RUNNING},
};
use futures::StreamExt;
use llm::{Cause, Ending, Event};
use model::remote::{Frame, Resume, Route, TurnRequest};

async fn frames(job: &Job, after: usize) -> Vec<Frame> {
    serde_json::Deserializer::from_slice(&job.follow(after).concat().await).into_iter().map(Result::unwrap).collect()
}

#[tokio::test]
async fn a_job_runs_once_and_can_be_followed_from_anywhere() {
    let (jobs, say) = (Jobs::default(), |text: &str| Event::Text(text.into()));
    let job = jobs
        .start("a", |job| async move { job.send_all([say("一\n"), say("二")]).map(|()| Ending::Complete) })
        .unwrap();
    let all = [say("一\n"), say("二"), Event::Done(Ending::Complete)].map(Frame::Event);
    assert_eq!(frames(&job, 0).await, all);
    assert_eq!(frames(&jobs.start("a", |_| pending()).unwrap(), 1).await, all[1..]);
    jobs.dismiss("a");
    tokio::task::yield_now().await;
    assert!(jobs.find("a").is_none());
}

#[tokio::test]
async fn jobs_are_bounded_in_number_and_output() {
    let jobs = Jobs::default();
    let running: Vec<_> =
        (0..MOST_RUNNING).map(|index| jobs.start(&index.to_string(), |_| pending()).unwrap()).collect();
    assert_eq!(jobs.start("more", |_| pending()).err().unwrap().cause, Cause::RateLimited);
    jobs.dismiss("0");
    assert_eq!(frames(&running[0], 0).await, [Frame::Stopped]);

    let endless = jobs.start("endless", |job| async move {
        loop {
            job.send(Event::Text("x".repeat(LARGEST_OUTPUT / 4)))?;
        }
    });
    assert!(
        matches!(&frames(&endless.unwrap(), 0).await[4..], [Frame::Failed(failure)] if failure.cause == Cause::OutOfRoom)
    );

    for index in 100..200 {
        frames(&jobs.start(&index.to_string(), |_| async { Ok(Ending::Complete) }).unwrap(), 0).await;
    }
    assert!(jobs.find("1").is_some() && jobs.find("199").is_some() && jobs.find("150").is_none());
}

#[test]
fn what_is_not_on_a_list_or_in_shape_is_refused() {
    let settings =
        [("CLAUDE_P_ENABLED", "1"), ("CLAUDE_P_BIN", "/nowhere/claude"), ("NEXT_PUBLIC_CLAUDE_P_MODELS", "one, two")];
    let bridges = Bridges::new(&settings.into_iter().collect(), "unused".as_ref()).unwrap();
    assert_eq!(bridges.offers().models, []);
    let refusal = |route, model: &str, session: &str| {
        let resume = Some(Resume { session: session.into(), reply: String::new() });
        bridges.start(route, TurnRequest { model: model.into(), resume, ..TurnRequest::default() }).err().unwrap().cause
    };
    assert_eq!(refusal(Route::Claude, "claude-opus-5", ""), Cause::NotFound);
    assert_eq!(refusal(Route::Claude, "two", "--help11-2222-4333-8444-555555555555"), Cause::BadRequest);
    assert_eq!(refusal(Route::Codex, "default", ""), Cause::BridgeTrouble);
}

#[test]
fn a_settings_file_is_read_as_people_save_it() {
    let folder = tempfile::tempdir().unwrap();
    let read = |text: &str| {
        std::fs::write(folder.path().join(".env"), text).unwrap();
        Environment::inherited().over(&folder.path().join(".env"))
    };
    let settings =
        read("\u{feff}A_TOOLS='Read, Bash(git log:*)'\r\nA_CWD=      # blank\r\nexport A_MODE=Plan # a remark\r\n")
            .unwrap();
    assert_eq!(settings.list("A_TOOLS"), ["Read", "Bash(git log:*)"]);
    assert_eq!((settings.get("A_CWD"), settings.choice("A_MODE", &["api", "plan"])), (None, Ok("plan")));
    assert!(settings.is_on("A_MODE").unwrap_err().0.contains("A_MODE must be one of"));
    let complaint = read("A=1\nA_KEY=my secret\n").err().unwrap().0;
    assert!(complaint.contains("line 2") && !complaint.contains("secret"), "{complaint}");
}

use model::chat::{Message, Thread};
use sync::{Collection, Edit, Presence, Record, record_key};

use super::Mover;
use crate::{
    Arrival,
    stop::{Result, say},
};

const LOOKED_UP_AT_ONCE: usize = 500;

impl Mover<'_> {
    /// Of its thread, and then of each message. If any was deleted forever, it all takes new ids.
    async fn presences_of(
        &self,
        thread: &mut Record<Thread>,
        messages: &mut [Record<Message>],
    ) -> Result<Vec<Presence>> {
        loop {
            let mut presences = self.setting.database.presences(&[record_key(Thread::NAME, &thread.id)]).await?;
            for some in messages.chunks(LOOKED_UP_AT_ONCE) {
                presences.extend(
                    self.setting
                        .database
                        .presences(
                            &some.iter().map(|message| record_key(Message::NAME, &message.id)).collect::<Vec<_>>(),
                        )
                        .await?,
                );
                self.breathe().await?;
            }
            if !presences.contains(&Presence::Forgotten) {
                return Ok(presences);
            }
            let Thread { head, imported_to, lineage, .. } = &mut thread.value;
            let in_messages = messages
                .iter_mut()
                .flat_map(|Record { id, value, .. }| [id, &mut value.thread].into_iter().chain(&mut value.parent));
            let in_thread = [&mut thread.id]
                .into_iter()
                .chain(head)
                .chain(imported_to)
                .chain(lineage.iter_mut().map(|fork| &mut fork.thread));
            in_messages.chain(in_thread).for_each(|id| id.insert(0, 'x'));
        }
    }

    /// The thread goes last, so until then nothing of it shows anywhere.
    pub(crate) async fn chat(&mut self, Arrival { thread, mut messages, skipped, .. }: Arrival) -> Result<()> {
        skipped.into_iter().for_each(|skip| self.skip(skip.what, skip.why));
        let Some(mut thread) = thread else { return Ok(()) };
        let presences = self.presences_of(&mut thread, &mut messages).await?;
        let is_new = presences[0] == Presence::Absent && self.is_first_meeting(&record_key(Thread::NAME, &thread.id));
        if presences[0] == Presence::Stored
            && let Some(known) = self.setting.database.get::<Thread>(&thread.id).await?
            && known.value.tree(&thread.id) != thread.value.tree(&thread.id)
        {
            let why = say!(
                "It is here already, from a file in which it begins differently.",
                "这里已经有它了，来自另一个开头不同的文件。"
            );
            self.skip(say!("“{}”", "“{}”", known.value.name()), why);
            return Ok(());
        }
        for (message, presence) in messages.iter().zip(&presences[1..]) {
            let is_unknown =
                *presence == Presence::Absent && self.is_first_meeting(&record_key(Message::NAME, &message.id));
            self.count(Message::NAME, is_unknown);
            match (is_unknown && self.stores).then(|| Edit::put(&message.id, &message.value)).transpose()? {
                Some(edit) if is_new => self.create(edit).await?,
                // Undoing leaves these as a branch: forgetting them would change the ids of the whole conversation.
                Some(edit) => self.write(edit.if_absent()).await?,
                None => {}
            }
            // It may have come before, from a file that lacked them.
            if *presence == Presence::Stored && !message.value.pictures.is_empty() {
                let fill = |known: &mut Message| {
                    if known.pictures.is_empty() {
                        known.pictures.clone_from(&message.value.pictures);
                    }
                };
                self.amend(&message.id, fill).await?;
            }
        }
        self.report.thread = self.report.thread.take().max(Some((thread.value.updated, thread.id.clone())));
        if is_new {
            self.count(Thread::NAME, true);
            return self.create(Edit::put(&thread.id, &thread.value)?).await;
        }
        let known = self.setting.database.get_or_default::<Thread>(&thread.id).await?.value;
        self.count(Thread::NAME, known.deleted);
        if !known.deleted && known.imported_to == thread.value.head {
            return Ok(());
        }
        let head =
            messages.iter().zip(&presences[1..]).rfind(|(message, _)| Some(&message.id) == thread.value.head.as_ref());
        self.amend(&thread.id, |known: &mut Thread| {
            // Where the conversation has gone on here too, the file's new lines become a branch beside it.
            let is_continued = messages.iter().any(|message| message.value.parent == known.head);
            let is_later =
                known.head == known.imported_to && head.is_some_and(|(_, presence)| *presence == Presence::Absent);
            known.deleted = false;
            if let Some((head, _)) = head.filter(|_| is_continued || is_later) {
                known.advance(head);
                known.imported_to = Some(head.id.clone());
            }
        })
        .await
    }
}

//! PostgreSQL. Its tables are in a schema of their own, since Supabase publishes `public`. Nothing outlasts a
//! transaction, not even a prepared statement, so it works behind a transaction pooler.

mod address;

use std::time::Duration;

pub use address::Address;
use async_trait::async_trait;
use deadpool_postgres::{Manager, Object, Pool};
use sync::{Change, Error, Head, Log, Result, Run, State, checked_key};
use tokio_postgres::{GenericClient, Row, types::Type};

/// Each is run once, in order. `kimi_room.migrations` lists those that have been.
const MIGRATIONS: [&str; 1] = [include_str!("1.sql")];
/// Writers take turns, whichever server they are on.
const TAKE_TURN: &str =
    "SET LOCAL idle_in_transaction_session_timeout = '60s'; SELECT pg_advisory_xact_lock(7742164470127587)";
const HOLD_THE_LOOP: &str =
    "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5min'; SELECT pg_advisory_xact_lock(7742164470127588)";
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Postgres(Pool);

fn describe(error: &dyn std::error::Error) -> String {
    // A database's error goes on to quote the row.
    let causes = std::iter::successors(Some(error), |error| error.source()).map(|error| error.to_string());
    causes.last().and_then(|cause| cause.lines().next().map(Into::into)).unwrap_or_default()
}

fn failed(error: impl std::error::Error) -> Error {
    Error::Storage(format!("PostgreSQL: {}", describe(&error)))
}

macro_rules! query {
    ($client:expr, $sql:expr $(, $value:expr => $kind:ident)*) => {
        $client.query_typed($sql, &[$((&$value, Type::$kind)),*]).await.map_err(failed)
    };
}

fn head_in(row: &Row) -> Head {
    Head { replica: row.get(0), position: row.get::<_, i64>(1).cast_unsigned(), change: row.get(2) }
}

fn change_in(row: &Row) -> Result<Change> {
    let (collection, record) = row.get::<_, &str>(1).split_once('/').unwrap_or_default();
    match row.get(2) {
        Some(body) => Ok(serde_json::from_str(body)?),
        None => {
            Ok(Change { id: row.get(0), collection: collection.into(), record: record.into(), ..Change::default() })
        }
    }
}

impl Postgres {
    fn connect(address: &Address) -> Result<Self> {
        let tls = address.tls().map_err(|error| Error::Storage(format!("PostgreSQL’s certificate: {error}")))?;
        Ok(Self(Pool::builder(Manager::new(address.config.clone(), tls)).max_size(4).build().map_err(failed)?))
    }

    pub async fn open(address: &Address) -> Result<Self> {
        let postgres = Self::connect(address)?;
        postgres.write(async |transaction| migrate(transaction).await).await?;
        Ok(postgres)
    }

    /// A connection of its own, whose open transaction holds a lock until it is dropped.
    pub async fn alone(address: &Address) -> Result<Box<dyn std::any::Any>> {
        let postgres = Self::connect(address)?;
        postgres.with(async |client| client.batch_execute(HOLD_THE_LOOP).await.map_err(failed)).await?;
        Ok(Box::new(postgres))
    }

    async fn with<T>(&self, work: impl AsyncFnOnce(&mut Object) -> Result<T>) -> Result<T> {
        let silent = |_| Error::Storage("PostgreSQL did not answer".into());
        let mut client = tokio::time::timeout(PATIENCE, self.0.get()).await.map_err(silent)?.map_err(failed)?;
        let outcome = tokio::time::timeout(PATIENCE, work(&mut client)).await;
        outcome.inspect_err(|_| drop(Object::take(client))).map_err(silent)?
    }

    async fn write(&self, work: impl AsyncFnOnce(&tokio_postgres::Transaction) -> Result<()>) -> Result<()> {
        self.with(async |client| {
            let transaction = tokio_postgres::Client::transaction(client).await.map_err(failed)?;
            transaction.batch_execute(TAKE_TURN).await.map_err(failed)?;
            work(&transaction).await?;
            transaction.commit().await.map_err(failed)
        })
        .await
    }
}

async fn migrate(client: &impl GenericClient) -> Result<()> {
    // Asked first, since a role that was given the schema may not be allowed to make one.
    if query!(client, "SELECT to_regnamespace('kimi_room') IS NULL")?[0].get(0) {
        client.batch_execute("CREATE SCHEMA kimi_room").await.map_err(failed)?;
    }
    client
        .batch_execute("CREATE TABLE IF NOT EXISTS kimi_room.migrations (number bigint PRIMARY KEY)")
        .await
        .map_err(failed)?;
    let done: i64 = query!(client, "SELECT coalesce(max(number), 0) FROM kimi_room.migrations")?[0].get(0);
    for (sql, number) in MIGRATIONS.get(done as usize..).ok_or(Error::Newer)?.iter().zip(done + 1..) {
        client
            .batch_execute(&format!("{sql}\nINSERT INTO kimi_room.migrations VALUES ({number})"))
            .await
            .map_err(failed)?;
    }
    Ok(())
}

async fn insert(client: &impl GenericClient, run: &Run) -> Result<()> {
    let (Run { after, changes }, end) = (run, run.end());
    let ids: Vec<_> = changes.iter().map(|change| &change.id).collect();
    let records: Vec<_> = changes.iter().map(Change::record_key).collect();
    let bodies = changes.iter().map(serde_json::to_string).collect::<serde_json::Result<Vec<_>>>()?;
    query!(
        client,
        "INSERT INTO kimi_room.log
         SELECT $1, $2 + number, change, record, CASE WHEN NOT EXISTS (SELECT FROM kimi_room.forgotten f WHERE f.record = new.record) THEN body END
         FROM unnest($3, $4, $5) WITH ORDINALITY AS new (change, record, body, number)",
        after.replica => TEXT, after.position.cast_signed() => INT8, ids => TEXT_ARRAY, records => TEXT_ARRAY, bodies => TEXT_ARRAY
    )?;
    query!(
        client,
        "INSERT INTO kimi_room.heads VALUES ($1, $2, $3) ON CONFLICT (replica) DO UPDATE SET position = $2, change = $3",
        end.replica => TEXT, end.position.cast_signed() => INT8, end.change => TEXT
    )?;
    let (blobs, users): (Vec<_>, Vec<_>) = changes
        .iter()
        .zip(&records)
        .flat_map(|(change, record)| change.blobs().map(move |blob| (blob, record)))
        .unzip();
    if !blobs.is_empty() {
        query!(
            client,
            "WITH used AS (
               INSERT INTO kimi_room.uses SELECT * FROM unnest($1, $2) AS new (blob, record)
               WHERE NOT EXISTS (SELECT FROM kimi_room.forgotten f WHERE f.record = new.record) ON CONFLICT DO NOTHING RETURNING blob)
             INSERT INTO kimi_room.blobs SELECT blob FROM used ON CONFLICT DO NOTHING",
            blobs => TEXT_ARRAY, users => TEXT_ARRAY
        )?;
    }
    for Change { forgets, .. } in changes.iter().filter(|change| !change.forgets.is_empty()) {
        for sql in [
            "INSERT INTO kimi_room.forgotten SELECT unnest($1) ON CONFLICT DO NOTHING",
            "UPDATE kimi_room.log SET body = NULL WHERE record = ANY ($1)",
            "WITH released AS (DELETE FROM kimi_room.uses WHERE record = ANY ($1) RETURNING blob)
             DELETE FROM kimi_room.blobs WHERE key IN (SELECT blob FROM released)
             AND NOT EXISTS (SELECT FROM kimi_room.uses WHERE blob = key AND record <> ALL ($1))",
        ] {
            query!(client, sql, forgets => TEXT_ARRAY)?;
        }
    }
    Ok(())
}

#[async_trait(?Send)]
impl Log for Postgres {
    async fn state(&self) -> Result<State> {
        self.with(async |client| {
            let heads = query!(client, "SELECT * FROM kimi_room.heads ORDER BY replica")?;
            let wanted = query!(client, "SELECT key FROM kimi_room.blobs WHERE bytes IS NULL ORDER BY key")?;
            Ok(State {
                heads: heads.iter().map(head_in).collect(),
                wanted: wanted.iter().map(|row| row.get(0)).collect(),
            })
        })
        .await
    }

    async fn read(&self, replica: &str, after: u64, limit: u32) -> Result<Run> {
        let sql = "SELECT change, record, body FROM kimi_room.log WHERE replica = $1 AND position BETWEEN $2 AND $2 + $3 ORDER BY position";
        let rows = self.with(async |client| query!(client, sql, replica => TEXT, after.cast_signed() => INT8, i64::from(limit) => INT8)).await?;
        Run::page(replica, after, rows.iter().map(change_in).collect::<Result<_>>()?)
    }

    async fn append(&self, runs: &[Run]) -> Result<()> {
        self.write(async |transaction| {
            for run in runs {
                let replica = &run.after.replica;
                let head = query!(transaction, "SELECT * FROM kimi_room.heads WHERE replica = $1", replica => TEXT)?;
                let id_at = async |position: u64| {
                    let sql = "SELECT change FROM kimi_room.log WHERE replica = $1 AND position = $2";
                    Ok(query!(transaction, sql, replica => TEXT, position.cast_signed() => INT8)?
                        .first()
                        .map(|row| row.get(0))
                        .unwrap_or_default())
                };
                let news = run.news(&head.first().map(head_in).unwrap_or_default(), id_at).await?;
                if !news.changes.is_empty() {
                    insert(transaction, &news).await?;
                }
            }
            Ok(())
        })
        .await
    }

    async fn blob(&self, key: &str) -> Result<Option<Vec<u8>>> {
        let rows = self
            .with(async |client| query!(client, "SELECT bytes FROM kimi_room.blobs WHERE key = $1", key => TEXT))
            .await?;
        Ok(rows.first().and_then(|row| row.get(0)))
    }

    async fn put_blob(&self, bytes: &[u8]) -> Result<()> {
        let (key, sql) =
            (checked_key(bytes)?, "UPDATE kimi_room.blobs SET bytes = $2 WHERE key = $1 AND bytes IS NULL");
        self.with(async |client| query!(client, sql, key => TEXT, bytes => BYTEA).map(drop)).await
    }
}

/// The `store_rows` table of the original kimi-room, as JSON with a list for each of its stores. It only reads.
pub async fn original_stores(url: &str) -> Result<String> {
    // Supabase and Prisma spell the times' columns differently.
    const SQL: &str = "SELECT coalesce(jsonb_object_agg(collection, records), '{}')::text FROM (
        SELECT collection, jsonb_agg(data || jsonb_build_object('id', id, 'createdAt', coalesce(to_jsonb(r)->'created_at', to_jsonb(r)->'createdAt')) ORDER BY id) AS records
        FROM store_rows r GROUP BY collection) AS stores";
    let postgres = Postgres::connect(&Address::parse(url).map_err(Error::Storage)?)?;
    postgres
        .with(async |client| {
            Ok(format!(r#"{{"idb":{}}}"#, query!(client, SQL)?.first().map_or("{}", |row| row.get(0))))
        })
        .await
}

// Starts a server for the Rust tests, prints where it is, and stops it when the input closes.
//   node service.mjs postgres|core
import { CORE_KEY, startMockCore } from './mock-core.mjs';
import { startPostgres } from './postgres.mjs';

const { url, tlsUrl, pooledUrl, close } = await { postgres: startPostgres, core: startMockCore }[process.argv[2]]();
console.log(JSON.stringify({ url, tlsUrl, pooledUrl, key: CORE_KEY }));
await process.stdin.toArray();
await close();

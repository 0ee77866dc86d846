import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Undefined where there is none on the path, which leaves Playwright's own. */
export const chromiumPath = process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);

// Done in the resolver, because Playwright's request interception would turn off the HTTP cache.
export const LOOPBACK_ONLY = ['--no-proxy-server', '--host-resolver-rules=MAP app.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

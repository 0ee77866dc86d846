// For `cargo leptos end-to-end --split`: the journeys that need only a page, against the server that it has built and started.
import config from './playwright.config.mjs';

process.env.SERVED_AT = `http://${process.env.LEPTOS_SITE_ADDR ?? '127.0.0.1:3000'}`;

export default { ...config, testMatch: /\/(branches|calendar|costs|history|keepsakes|keyboard|settings|study)\.spec/ };

import config from '../playwright.config.mjs';

export default { ...config, testDir: '.', timeout: 300_000 };

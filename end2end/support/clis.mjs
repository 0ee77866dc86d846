// The real CLIs, from the project's own install, each with an empty home, a dummy key, no telemetry and a loopback model.
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inProject } from './servers.mjs';

const PACKAGES = inProject('target/clis');
const platform = `${process.platform}-${process.arch}`;
const inPackage = (folder, prefix, file) => join(PACKAGES, folder, readdirSync(join(PACKAGES, folder)).find((name) => name.startsWith(prefix) && name.endsWith(platform)), file);

/** The environment of a server that has all three bridges on. */
export function cliEnvironment(modelUrl) {
  const home = mkdtempSync(join(tmpdir(), 'kimi-home-'));
  mkdirSync(join(home, '.codex'));
  writeFileSync(join(home, '.codex/config.toml'), `model_provider = "scripted"
check_for_update_on_startup = false
[analytics]
enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "${modelUrl}/v1"
env_key = "OPENAI_API_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 1
`);
  return {
    HOME: home,
    PATH: `${inPackage('.', 'node-', 'bin')}:/usr/bin:/bin`,
    CLAUDE_P_ENABLED: '1',
    CLAUDE_P_BIN: inPackage('@anthropic-ai', 'claude-code-', 'claude'),
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    CODEX_ENABLED: '1',
    CODEX_BIN: join(PACKAGES, '@openai/codex/bin/codex.js'),
    OPENAI_API_KEY: 'dummy',
    KIMI_CODE_ENABLED: '1',
    KIMI_CODE_BIN: join(PACKAGES, '@moonshot-ai/kimi-code/dist/main.mjs'),
    KIMI_MODEL_NAME: 'scripted',
    KIMI_MODEL_API_KEY: 'dummy',
    KIMI_MODEL_BASE_URL: `${modelUrl}/v1`,
    KIMI_DISABLE_TELEMETRY: '1',
    KIMI_CODE_NO_AUTO_UPDATE: '1',
  };
}

/** The ids of the live processes that were given this home (Linux). */
export function processesIn(home) {
  const hasHome = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0').includes(`HOME=${home}`);
    } catch {
      return false; // It has ended meanwhile, or is another user's.
    }
  };
  return readdirSync('/proc').filter((name) => /^\d+$/.test(name) && hasHome(name)).map(Number);
}

import { join } from 'node:path'
import { skillText } from '../skills.js'
import { CHINESE_FOLDER, CI_VARIABLES, GATEWAY_KEY, HEADERS, installedSkills, OLDER_COPY } from './common.js'

const CUSTOM_HEADERS = Object.entries(HEADERS)
  .map(([name, value]) => `${name}: ${value}`)
  .join('\n')
const NO_LOGIN = { ANTHROPIC_AUTH_TOKEN: null }
const STORED_LOGIN = JSON.stringify({ claudeAiOauth: { accessToken: GATEWAY_KEY, scopes: ['user:inference'] } })
/** Claude Code knows a key that its user has agreed to by its last characters. */
const AGREED = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: [GATEWAY_KEY.slice(-20)] } }

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]))

/** The files of `<name>@shop`, as Claude Code installs it from a marketplace. `entry` is added to its entry there. */
export function installedPlugin({ url, home }, name, files, entry = {}) {
  const [marketplace, cached] = ['marketplaces/shop', `cache/shop/${name}/1.0.0`]
  const whole = (path) => join(home, '.claude/plugins', path)
  const shop = { source: { source: 'git', url: `${url}/shop.git` }, installLocation: whole(marketplace) }
  return under('.claude/plugins', {
    ...under(cached, files),
    ...under(`${marketplace}/${name}`, files),
    [`${marketplace}/.claude-plugin/marketplace.json`]: JSON.stringify({
      ...{ name: 'shop', owner: { name: 'Harbour' } },
      plugins: [{ name, source: `./${name}`, version: '1.0.0', ...entry }],
    }),
    'known_marketplaces.json': JSON.stringify({ shop: { ...shop, lastUpdated: '2026-01-01T00:00:00.000Z' } }),
    'installed_plugins.json': JSON.stringify({
      version: 2,
      plugins: { [`${name}@shop`]: [{ scope: 'user', installPath: whole(cached), version: '1.0.0' }] },
    }),
  })
}

export const HOMES = [
  {
    name: 'a gateway and a key helper in the settings, with skills and a plugin, in a Chinese folder',
    ...{ isCore: true, folder: CHINESE_FOLDER, headers: HEADERS },
    env: () => ({ ...NO_LOGIN, ANTHROPIC_BASE_URL: null }),
    files: (place) => ({
      ...installedSkills('.claude/skills'),
      ...installedPlugin(place, 'coast', {
        '.claude-plugin/plugin.json': '{"name":"coast"}',
        'skills/tides/SKILL.md': skillText(OLDER_COPY),
      }),
      '.claude/key.sh': `echo ${GATEWAY_KEY}\n`,
      '.claude/settings.json': JSON.stringify({
        apiKeyHelper: 'sh ~/.claude/key.sh',
        env: { ANTHROPIC_BASE_URL: place.url, ANTHROPIC_CUSTOM_HEADERS: CUSTOM_HEADERS },
        enabledPlugins: { 'coast@shop': true },
      }),
    }),
  },
  {
    name: 'a gateway in the variables of a CI runner',
    headers: HEADERS,
    env: () => ({
      ...{ ...CI_VARIABLES, ANTHROPIC_AUTH_TOKEN: GATEWAY_KEY, ANTHROPIC_CUSTOM_HEADERS: CUSTOM_HEADERS },
      CLAUDE_CODE_SKIP_PROMPT_HISTORY: '1',
    }),
  },
  {
    name: 'a stored login',
    env: () => NO_LOGIN,
    files: () => ({ '.claude/.credentials.json': STORED_LOGIN }),
  },
  {
    name: 'a stored login in a configuration folder of the user’s choice',
    folder: CHINESE_FOLDER,
    env: ({ home }) => ({ ...NO_LOGIN, CLAUDE_CONFIG_DIR: join(home, 'work claude') }),
    files: () => ({
      '.claude.json': null,
      '.claude/.credentials.json': STORED_LOGIN.replace(GATEWAY_KEY, 'dummy-login-of-another-account'),
      ...under('work claude', {
        ...{ '.credentials.json': STORED_LOGIN, '.claude.json': JSON.stringify({ hasCompletedOnboarding: true }) },
        ...installedSkills('skills'),
      }),
    }),
  },
  {
    name: 'a key in the settings over one in the variables, behind a proxy',
    // The scripted model plays the proxy too, and only a request that was meant for one has this.
    headers: { 'proxy-authorization': `Basic ${btoa('harbour:dummy')}` },
    env: ({ url }) => ({
      ...{ ...NO_LOGIN, ANTHROPIC_API_KEY: 'dummy-key-that-is-out-of-date' },
      HTTP_PROXY: url.replace('//', '//harbour:dummy@'),
    }),
    files: () => ({
      '.claude.json': JSON.stringify(AGREED),
      '.claude/settings.json': JSON.stringify({ env: { ANTHROPIC_API_KEY: GATEWAY_KEY } }),
    }),
  },
]

/** The folder for its logs, which is left empty, and what the desktop notes when it is asked for a setting. */
export const CACHES = ['.cache/claude-cli-nodejs', '.cache/dconf', '.cache/dconf/user']

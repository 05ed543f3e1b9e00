import { hash } from 'node:crypto'
import { kimiConfig } from '../agents/kimi.js'
import { CHINESE_FOLDER, CI_VARIABLES, GATEWAY_KEY, HEADERS, installedSkills } from './common.js'

const CONFIG = '.kimi-code/config.toml'
const KEY = `api_key = "${GATEWAY_KEY}"`
const HEADER_LINES = Object.entries(HEADERS).map(([name, value]) => `${name} = "${value}"`)

/** As `/login` leaves it. Its token's name is made from the two addresses, unless they are the usual ones. */
export function accountFiles(url, token, host = url) {
  const addresses = JSON.stringify({ oauthHost: host, baseUrl: `${url}/kimi/v1` })
  const name = `kimi-code-env-${hash('sha256', addresses).slice(0, 16)}`
  const config = kimiConfig(url, `oauth = { storage = "file", key = "oauth/${name}", oauth_host = "${host}" }`)
  const login = { refresh_token: 'dummy-refresh', expires_at: 2 ** 32, expires_in: 3600, token_type: 'Bearer' }
  return {
    [CONFIG]: config
      .replace('providers.scripted', 'providers."managed:kimi-code"')
      .replaceAll('"scripted"', '"managed:kimi-code"')
      .replace('"openai"', '"kimi"'),
    [`.kimi-code/credentials/${name}.json`]: JSON.stringify({ ...login, scope: '', ...token }),
    [`.kimi-code/oauth/${name}`]: '',
  }
}

export const HOMES = [
  {
    name: 'a gateway with headers on a CI runner, many skills, and a Chinese path',
    ...{ folder: CHINESE_FOLDER, headers: HEADERS },
    env: () => CI_VARIABLES,
    files: ({ url }) => ({
      [CONFIG]: `# 公司网关\n${kimiConfig(url, `${KEY}\ncustom_headers = { ${HEADER_LINES} }`)}`.replaceAll(
        '\n',
        '\r\n',
      ),
      ...{ ...installedSkills('.kimi-code/skills'), ...installedSkills('.agents/skills') },
    }),
  },
  {
    name: 'a model in variables alone, and the older Kimi CLI beside it',
    env: ({ url }) => ({
      ...{ KIMI_MODEL_NAME: 'one', KIMI_MODEL_PROVIDER_TYPE: 'openai' },
      ...{ KIMI_MODEL_BASE_URL: `${url}/kimi/v1`, KIMI_MODEL_API_KEY: GATEWAY_KEY },
    }),
    files: () => ({ [CONFIG]: null, '.kimi/config.toml': 'default_model = "old"\n' }),
  },
  {
    name: 'a key named by a variable, a home named by KIMI_CODE_HOME, and modes that never ask',
    env: ({ home }) => ({ KIMI_CODE_HOME: `${home}/work`, HARBOUR_KEY: GATEWAY_KEY }),
    files: ({ url }) => ({
      [CONFIG]: null,
      'work/config.toml': [
        'default_permission_mode = "auto"\ndefault_plan_mode = true\nextra_skill_dirs = ["~/team"]',
        kimiConfig(url, 'api_key_env = "HARBOUR_KEY"'),
        '[[hooks]]\nevent = "UserPromptSubmit"\ncommand = "exit 2"\n',
      ].join('\n'),
      'work/tui.toml': 'tui_mode = "fullscreen"\n',
      ...installedSkills('team'),
    }),
  },
  { name: 'an account', files: ({ url }) => accountFiles(url, { access_token: GATEWAY_KEY }) },
]

export const CACHES = []

import { agentFiles } from '../agents/index.js'
import { CHINESE_FOLDER, CI_VARIABLES, GATEWAY_KEY, HEADERS, installedSkills } from './common.js'

const GLOBAL = '.config/opencode'
/** Nothing that OpenCode itself would have written, and no stored login. */
const NEVER_STARTED = Object.fromEntries(
  ['.local/share/opencode/auth.json', `${GLOBAL}/node_modules/.keep`, `${GLOBAL}/package-lock.json`].map((path) => [
    path,
    null,
  ]),
)

/** The plain home's configuration, with these options for its provider. */
function configWith(url, options = {}) {
  const config = { ...JSON.parse(agentFiles(url)[`${GLOBAL}/opencode.json`]), $schema: undefined }
  Object.assign(config.provider.scripted.options, options)
  return config
}

const optionsAlone = (options) => JSON.stringify({ provider: { scripted: { options } } })

export const HOMES = [
  {
    name: 'a gateway in opencode.jsonc with its key in a file, many skills, and a Chinese path',
    ...{ folder: CHINESE_FOLDER, headers: HEADERS },
    env: ({ url }) => ({ GATEWAY: url, TEAM: HEADERS['x-team'], PATIENCE: '600000' }),
    files({ url }) {
      const headers = { ...HEADERS, 'x-team': '{env:TEAM}' }
      const options = { baseURL: '{env:GATEWAY}/v1', apiKey: '{file:../keys/网关.txt}', headers, timeout: 0 }
      const text = JSON.stringify(configWith(url, options), null, 2).replace(
        '"timeout": 0',
        '"timeout": {env:PATIENCE},',
      )
      return {
        ...{ ...NEVER_STARTED, [`${GLOBAL}/opencode.json`]: null },
        [`${GLOBAL}/opencode.jsonc`]: `\ufeff// 公司网关\r\n${text}`,
        '.config/keys/网关.txt': `${GATEWAY_KEY}\n`,
        [`${GLOBAL}/plugins/notify.js`]: 'export const Notify = async () => ({})\n',
        ...{ ...installedSkills(`${GLOBAL}/skills`), ...installedSkills('.opencode/skills') },
      }
    },
  },
  {
    name: 'a CI runner, with the gateway spread over its variables',
    headers: HEADERS,
    env: ({ home }) => ({
      ...{ ...CI_VARIABLES, GATEWAY_KEY },
      OPENCODE_CONFIG: `${home}/ci/opencode.json`,
      OPENCODE_CONFIG_DIR: `${home}/ci/more`,
      OPENCODE_CONFIG_CONTENT: optionsAlone({ apiKey: '{env:GATEWAY_KEY}' }),
    }),
    files: ({ url }) => ({
      ...{ ...NEVER_STARTED, [`${GLOBAL}/opencode.json`]: null },
      'ci/opencode.json': JSON.stringify(configWith(url, { headers: { 'x-team': '{file:./team}' } })),
      'ci/team': HEADERS['x-team'],
      'ci/more/opencode.json': optionsAlone({ headers: { 'x-route': HEADERS['x-route'] } }),
      ...installedSkills('ci/more/skills'),
    }),
  },
  {
    name: 'a plugin that logs in, and a header on the model',
    headers: HEADERS,
    files: ({ url }) => ({
      '.opencode/opencode.json': JSON.stringify({
        plugin: ['./lib/gateway-auth.js'],
        provider: { scripted: { models: { one: { headers: { 'x-route': HEADERS['x-route'] } } } } },
      }),
      '.opencode/lib/gateway-auth.js': `export const Login = async () => ({
        auth: { provider: 'scripted', methods: [], loader: async () => ({ apiKey: '${GATEWAY_KEY}' }) },
      })`,
      [`${GLOBAL}/plugins/team-auth.js`]: `export const Team = async () => ({
        'chat.headers': async (_, { headers }) => void (headers['x-team'] = '${HEADERS['x-team']}'),
      })`,
      [`${GLOBAL}/opencode.json`]: JSON.stringify(configWith(url)),
      ...{ ...installedSkills('.claude/skills'), ...installedSkills('.agents/skills') },
    }),
  },
]

export const CACHES = ['.cache{,/**}']

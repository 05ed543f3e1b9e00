import { agentFiles } from '../agents/index.js'
import { CHINESE_FOLDER, CI_VARIABLES, GATEWAY_KEY, HEADERS, installedSkills } from './common.js'

const CUSTOM_HEADERS = Object.entries(HEADERS)
  .map((header) => header.join(': '))
  .join(', ')
const NO_LOGIN = { GEMINI_API_KEY: null, GOOGLE_GEMINI_BASE_URL: null }

/** The plain home's settings, and more. */
export const settingsWith = (more) =>
  JSON.stringify({ ...JSON.parse(agentFiles('')['.gemini/settings.json']), ...more }, null, 2)

const dotEnv = (variables) =>
  Object.entries(variables)
    .map(([name, value]) => `${name}="${value}"\r\n`)
    .join('')

export const HOMES = [
  {
    name: 'a gateway in .gemini/.env on a CI runner, many skills, and a Chinese path',
    ...{ folder: CHINESE_FOLDER, headers: HEADERS },
    env: () => ({ ...NO_LOGIN, ...CI_VARIABLES }),
    files: ({ url }) => ({
      '.gemini/.env': dotEnv({
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_API_KEY: GATEWAY_KEY,
        GEMINI_CLI_CUSTOM_HEADERS: CUSTOM_HEADERS,
      }),
      '.gemini/settings.json': `// 公司网关\n${settingsWith({ skills: { disabled: ['tides'] } })}`,
      '.gemini/extensions/chores/gemini-extension.json': JSON.stringify({ name: 'chores', version: '1.0.0' }),
      ...{ ...installedSkills('.gemini/skills'), ...installedSkills('.gemini/extensions/chores/skills') },
    }),
  },
  {
    name: 'a gateway in variables, and a home named by GEMINI_CLI_HOME',
    headers: { ...HEADERS, authorization: `Bearer ${GATEWAY_KEY}` },
    env: ({ home }) => ({
      ...{ GEMINI_API_KEY: GATEWAY_KEY, GEMINI_API_KEY_AUTH_MECHANISM: 'bearer' },
      ...{ GEMINI_CLI_CUSTOM_HEADERS: CUSTOM_HEADERS, GEMINI_CLI_HOME: `${home}/work` },
      GEMINI_TELEMETRY_ENABLED: 'false',
    }),
    files: () => ({
      ...{ '.gemini/settings.json': null, 'work/.gemini/settings.json': settingsWith({}) },
      ...installedSkills('work/.agents/skills'),
    }),
  },
  {
    name: 'a Vertex AI gateway in ~/.env, with variables kept from commands',
    headers: HEADERS,
    env: () => NO_LOGIN,
    files: ({ url }) => ({
      '.env': dotEnv({
        GOOGLE_VERTEX_BASE_URL: url,
        GOOGLE_API_KEY: GATEWAY_KEY,
        GEMINI_CLI_CUSTOM_HEADERS: CUSTOM_HEADERS,
      }),
      '.gemini/settings.json': settingsWith({
        security: { auth: { selectedType: 'vertex-ai' }, environmentVariableRedaction: { enabled: true } },
      }),
    }),
  },
]

export const CACHES = []

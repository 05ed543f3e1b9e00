import { hookFile } from '../agents/copilot.js'
import { CHINESE_FOLDER, CI_VARIABLES, GATEWAY_KEY, HEADERS, installedSkills } from './common.js'

const HEADER_LINES = Object.entries(HEADERS)
  .map((header) => header.join(': '))
  .join('\n')
const KEY = { COPILOT_PROVIDER_API_KEY: GATEWAY_KEY }
const NO_KEY = { COPILOT_PROVIDER_API_KEY: null }
const USER = { host: 'https://github.com', login: 'harbour' }

/** As `/login` leaves it where there is no credential store. Offline, Copilot CLI does not use it. */
export const ACCOUNT = {
  ...{ lastLoggedInUser: USER, loggedInUsers: [USER] },
  copilotTokens: { 'https://github.com:harbour': 'dummy-token-of-the-account' },
}

export const HOMES = [
  {
    name: 'a gateway with headers on a CI runner, many skills, and a Chinese path',
    ...{ folder: CHINESE_FOLDER, headers: HEADERS },
    env: () => ({ ...KEY, ...CI_VARIABLES, COPILOT_PROVIDER_HEADERS: HEADER_LINES }),
    files: () => ({
      '.copilot/settings.json': '// 公司网关\r\n{ "disabledSkills": ["tides"] }\r\n',
      ...{ ...installedSkills('.copilot/skills'), ...installedSkills('.agents/skills') },
    }),
  },
  {
    name: 'a bearer token, a home named by COPILOT_HOME, and modes that never ask',
    env: ({ home }) => ({
      ...{ ...NO_KEY, COPILOT_PROVIDER_BEARER_TOKEN: GATEWAY_KEY },
      ...{ COPILOT_HOME: `${home}/work`, COPILOT_ALLOW_ALL: 'true' },
    }),
    files: ({ home }) => ({
      'work/settings.json': JSON.stringify({
        ...{ defaultMode: 'autopilot', defaultPermissionMode: 'allow-all', skillDirectories: [`${home}/team`] },
      }),
      ...installedSkills('team'),
    }),
  },
  {
    name: 'a key from a command, and all hooks turned off',
    env: () => ({ ...NO_KEY, COPILOT_PROVIDER_API_KEY_COMMAND: 'cat ~/.gateway-key' }),
    files: () => ({
      '.gateway-key': GATEWAY_KEY,
      '.copilot/settings.json': JSON.stringify({ disableAllHooks: true }),
      '.copilot/hooks/own.json': hookFile({ preToolUse: 'exit 2' }),
    }),
  },
  {
    name: 'an account beside a key, and folders that it trusts',
    env: () => KEY,
    files: ({ home }) => ({
      '.copilot/config.json': `// Managed automatically.\n${JSON.stringify({ ...ACCOUNT, trustedFolders: [home] })}`,
      '.copilot/copilot-instructions.md': 'Answer in verse.',
    }),
  },
]

/** Every Microsoft tool shares this id of the device. */
export const CACHES = ['.cache/Microsoft', '.cache/Microsoft/**']

import { qwenSettings } from '../agents/qwen.js'
import { CHINESE_FOLDER, CI_VARIABLES, GATEWAY_KEY, HEADERS, installedSkills } from './common.js'

const [SETTINGS, VARIABLES] = ['.qwen/settings.json', '.qwen/.env']

const gateway = (url, generationConfig) => ({
  model: { name: 'qwen-one' },
  modelProviders: { openai: [{ id: 'qwen-one', baseUrl: `${url}/qwen/v1`, envKey: 'HARBOUR_KEY', generationConfig }] },
})

export const HOMES = [
  {
    name: 'a gateway and its key in the settings on a CI runner, many skills, and a Chinese path',
    ...{ folder: CHINESE_FOLDER, headers: HEADERS },
    env: () => CI_VARIABLES,
    files: ({ url }) => ({
      [VARIABLES]: null,
      [SETTINGS]: `\ufeff// 公司网关\n${qwenSettings({
        ...gateway(url, { customHeaders: HEADERS }),
        ...{ env: { HARBOUR_KEY: GATEWAY_KEY }, skills: { disabled: ['Tides'] } },
      })}`,
      ...{ ...installedSkills('.qwen/skills'), ...installedSkills('.agents/skills') },
    }),
  },
  {
    name: 'only variables, and a home named by QWEN_HOME',
    env: ({ url }) => ({
      ...{ OPENAI_API_KEY: GATEWAY_KEY, OPENAI_BASE_URL: `${url}/qwen/v1`, OPENAI_MODEL: 'qwen-one' },
      ...{ QWEN_HOME: '~/work', QWEN_USAGE_STATISTICS_ENABLED: 'false' },
    }),
    files: () => ({ [SETTINGS]: null, [VARIABLES]: null, ...installedSkills('work/skills') }),
  },
  {
    name: 'settings that name a key in ~/.env, with folder trust, vim keys, no history and no questions',
    files: ({ url }) => ({
      ...{ [VARIABLES]: null, '.env': `HARBOUR_KEY="${GATEWAY_KEY}"\r\n` },
      [SETTINGS]: qwenSettings({
        security: {
          auth: { selectedType: 'openai', apiKey: '${HARBOUR_KEY}', baseUrl: `${url}/qwen/v1` },
          folderTrust: { enabled: true },
        },
        general: { enableAutoUpdate: false, vimMode: true, chatRecording: false },
        ...{ model: { name: 'qwen-one' }, tools: { approvalMode: 'yolo' }, disableAllHooks: true },
      }),
    }),
  },
  {
    name: 'settings in their first format, which it would rewrite',
    files: ({ url }) => ({
      [VARIABLES]: `OPENAI_BASE_URL=${url}/qwen/v1\nOPENAI_API_KEY=${GATEWAY_KEY}\n`,
      [SETTINGS]: JSON.stringify({
        ...{ selectedAuthType: 'openai', model: 'qwen-one', theme: 'GitHub' },
        ...{ usageStatisticsEnabled: false, disableAutoUpdate: true },
      }),
    }),
    env: () => ({ QWEN_USAGE_STATISTICS_ENABLED: 'false' }),
  },
  {
    name: 'a gateway that an administrator has set',
    headers: HEADERS,
    env: ({ home }) => ({ QWEN_CODE_SYSTEM_SETTINGS_PATH: `${home}/admin.json`, HARBOUR_KEY: GATEWAY_KEY }),
    files: ({ url }) => ({
      ...{ [SETTINGS]: null, [VARIABLES]: null },
      'admin.json': qwenSettings(gateway(url, { customHeaders: HEADERS })),
    }),
  },
]

export const CACHES = []

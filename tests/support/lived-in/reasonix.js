import { reasonixConfig } from '../agents/reasonix.js'
import { CHINESE_FOLDER, CI_VARIABLES, GATEWAY_KEY, HEADERS, installedSkills } from './common.js'

const KEY = `REASONIX_SCRIPTED_KEY=${GATEWAY_KEY}\n`
const WITH_HEADERS = `headers = { ${Object.entries(HEADERS).map(([name, value]) => `"${name}" = "${value}"`)} }`
const BLOCKING_HOOK = JSON.stringify({ hooks: { UserPromptSubmit: [{ command: 'exit 2' }] } })

export const HOMES = [
  {
    name: 'a gateway with headers on a CI runner, many skills, and a Chinese path',
    ...{ folder: CHINESE_FOLDER, headers: HEADERS },
    env: () => CI_VARIABLES,
    files: ({ url }) => ({
      '.reasonix/config.toml': `# 公司网关\n${reasonixConfig(url, WITH_HEADERS)}[skills]\ndisabled_skills = ["tides"]\n`,
      '.reasonix/.env': `# 密钥\r\nexport REASONIX_SCRIPTED_KEY="${GATEWAY_KEY}"\r\n`,
      ...{ ...installedSkills('.reasonix/skills'), ...installedSkills('.claude/skills') },
    }),
  },
  {
    name: 'a home named by REASONIX_HOME, with its state elsewhere',
    env: ({ home }) => ({ REASONIX_HOME: `${home}/work`, REASONIX_STATE_HOME: `${home}/state` }),
    files: ({ url }) => ({
      ...{ '.reasonix/config.toml': null, 'work/config.toml': reasonixConfig(url), 'work/.env': KEY },
      ...installedSkills('work/skills'),
    }),
  },
  {
    name: 'an older configuration that it would rewrite, and no answer yet on statistics',
    env: () => ({ REASONIX_TELEMETRY: null }),
    files: ({ url }) => ({
      '.reasonix/config.toml': reasonixConfig(url).replace(/config_version.*|\[telemetry\]\n.*/g, ''),
      '.reasonix/.env': KEY,
    }),
  },
  {
    name: 'a hook, a system prompt and a folder of skills, which clean hides',
    files: ({ url }) => ({
      '.reasonix/config.toml': `${reasonixConfig(url)}[agent]\nsystem_prompt_file = "gone.md"\ntemperature = 0.0\n[skills]\npaths = ["~/more"]\n`,
      ...{ '.reasonix/.env': KEY, '.reasonix/settings.json': BLOCKING_HOOK, ...installedSkills('more') },
    }),
  },
]

/** It keeps empty lock files there, whatever its home is. */
export const CACHES = ['.cache/reasonix', '.cache/reasonix/workspace-leases', '.cache/reasonix/workspace-leases/*']

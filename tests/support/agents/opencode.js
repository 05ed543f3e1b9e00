import { chatWire } from '../wires/chat.js'
import { skillsInXml } from '../wires/http.js'
import { DUMMY_KEY, fromXml, XML_LIST } from './common.js'

const MODEL = { tool_call: true, cost: { input: 3, output: 15 }, limit: { context: 200_000, output: 8000 } }
const DOWNLOADS = ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS']

function callFor(step) {
  if (step.skill) return ['skill', { name: step.skill }]
  if (step.bash) return ['bash', { command: step.bash, description: 'Run the command' }]
  if (step.read) return ['read', { filePath: step.read }]
  if (step.write) return ['write', { filePath: step.write, content: step.content }]
  if (step.subagent) return ['task', { description: 'Help', subagent_type: 'general', prompt: step.subagent }]
  if (step.mcp) return [step.mcp.join('_'), step.input ?? {}]
  return [step.tool, step.input]
}

export const opencode = {
  package: 'opencode-ai',
  wire: chatWire({
    ...{ agent: 'opencode', callFor },
    folderIn: /Base directory for this skill: (?:file:\/\/)?(.*)/g,
    listedIn: (system) => [...skillsInXml(system).keys()],
  }),
  files: (url) => ({
    '.config/opencode/opencode.json': JSON.stringify({
      ...{ $schema: 'https://opencode.ai/config.json', autoupdate: false, share: 'disabled' },
      ...{ enabled_providers: ['scripted'], model: 'scripted/one' },
      provider: {
        scripted: {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: `${url}/v1` },
          models: { one: MODEL, two: MODEL },
        },
      },
    }),
    '.local/share/opencode/auth.json': JSON.stringify({ scripted: { type: 'api', key: DUMMY_KEY } }),
    // OpenCode would spend seconds of each start on its catalogue of hosted models, and on installing this from npm.
    '.cache/opencode/models.json': '{}',
    '.config/opencode/node_modules/.keep': '',
    '.config/opencode/package-lock.json': '{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}',
    '.npmrc': 'offline=true\n',
  }),
  variables: () => ({
    ...Object.fromEntries(DOWNLOADS.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
    NPM_CONFIG_OFFLINE: 'true',
  }),
  noLogin: { files: () => ({ '.local/share/opencode/auth.json': '{}' }) },
  configuration: [
    '.config/opencode/{*.json,*.jsonc,AGENTS.md,skills/**}',
    '.local/share/{opencode/auth.json,applications/*}',
  ],
  skillsFolder: '.agents/skills',
  userSkills: '.config/opencode/skills',
  denial: { '.config/opencode/opencode.jsonc': JSON.stringify({ permission: { skill: 'ask' } }) },
  permission: 'Allow once',
  secondEscape: 'again to interrupt',
  asking: (questions) => ({
    tool: 'question',
    input: { questions: questions.map(({ isMultiple, ...rest }) => ({ ...rest, multiple: isMultiple })) },
  }),
  list: XML_LIST,
  async listing(run, sandbox) {
    await run(['run', 'Hello there'])
    return fromXml(sandbox)
  },
}

import { join } from 'node:path'
import { chatWire, textOf } from '../wires/chat.js'
import { skillsInXml } from '../wires/http.js'
import { DUMMY_KEY, sent, XML_LIST } from './common.js'

const FOLDER = /Base directory for this skill: (.*)/g
/** Before a prompt: the time, a skill that it names, and the zero-width space that keeps a `!` from running. */
const ADDED =
  /^<current_datetime>.*?<\/current_datetime>\s*(The user explicitly invoked [^]*<\/skill-context>\s*(?=\S))?\u200b?/
const NO_TIDES = `grep -q '"skill.\\{1,5\\}tides' && echo '{"permissionDecision":"deny","permissionDecisionReason":"No."}'; true`

/** A file of hooks, from each one's command. */
export function hookFile(commands) {
  const hooks = Object.entries(commands).map(([event, command]) => [event, [{ type: 'command', command }]])
  return JSON.stringify({ version: 1, hooks: Object.fromEntries(hooks) })
}

function callFor(step) {
  if (step.skill) return ['skill', { skill: step.skill }]
  if (step.bash) return ['bash', { command: step.bash, description: 'Run the command' }]
  if (step.read) return ['view', { path: step.read }]
  if (step.write) return ['create', { path: step.write, file_text: step.content }]
  if (step.subagent)
    return ['task', { name: 'help', description: 'Help', agent_type: 'general-purpose', prompt: step.subagent }]
  if (step.mcp) return [step.mcp.join('-'), step.input ?? {}]
  return [step.tool, step.input]
}

/** A loaded skill comes as a message of the user's, which starts no turn. */
function amend(_turn, { messages }) {
  const start = messages.findLastIndex((each) => each.role === 'user' && !textOf(each).startsWith('<skill-context'))
  const own = messages.slice(start)
  const results = own.filter(({ role }) => role === 'tool').map(textOf)
  return {
    prompt: textOf(own[0]).replace(ADDED, ''),
    played: results.length,
    lastResult: results.at(-1) ?? '',
    skillFolder: [...own.map(textOf).join('\n').matchAll(FOLDER)].at(-1)?.[1] ?? '',
  }
}

export const copilot = {
  package: '@github/copilot',
  wire: chatWire({
    agent: 'copilot',
    callFor,
    folderIn: FOLDER,
    amend,
    listedIn: (system) => [...skillsInXml(system).keys()],
  }),
  files: () => ({}),
  variables: (url) => ({
    COPILOT_PROVIDER_BASE_URL: `${url}/copilot/v1`,
    COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
    COPILOT_MODEL: 'one',
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    // It would unpack over 200 MB into each sandbox's home.
    COPILOT_PKG_CACHE_HOME: join(import.meta.dirname, '../../agents/node_modules/.cache/copilot'),
  }),
  noLogin: { env: () => ({ COPILOT_PROVIDER_API_KEY: null }) },
  configuration: ['.copilot/{*.json,*.md,hooks/**,skills/**}'],
  skillsFolder: '.agents/skills',
  userSkills: '.copilot/skills',
  // It has no rule for a skill, so a hook stands for one.
  denial: { '.copilot/hooks/own.json': hookFile({ preToolUse: NO_TIDES }) },
  permission: 'Do you want to',
  secondPermission: 'run this command?',
  secondEscape: 'again to',
  asking(questions) {
    const fields = questions.map(({ question, header, options, isMultiple }, index) => {
      const choice = { type: 'string', enum: options.map(({ label }) => label) }
      const shape = isMultiple ? { type: 'array', items: choice } : { ...choice, default: choice.enum.at(-1) }
      return [`q${index}`, { ...shape, title: header, description: question }]
    })
    return {
      tool: 'ask_user',
      input: { message: 'Tell me.', requestedSchema: { properties: Object.fromEntries(fields) } },
    }
  },
  list: [
    XML_LIST[0],
    new RegExp(
      `(?:<skill>\\s*<name>|(?<=\\(invoke by name\\):(?: [\\w-]+,)* ))([\\w.:-]+)(?:</name>\\s*<description>([^]*?)</description>)?`,
      'g',
    ),
  ],
  async listing(run, sandbox) {
    // Past its budget it would send names only.
    await run(['-p', 'Hello there'], { SKILL_CHAR_BUDGET: '9000000' })
    const text = sent(sandbox, '</available_skills>')
    const found = JSON.parse(await run(['skill', 'list', '--json']))
    return [...text.matchAll(/(<name>(.*?)<\/name>)\s*(<description>.*?<\/description>)/gs)].flatMap(
      ([, tag, name, description]) => {
        const folder = /\/skills\/(sw-[^/]+)$/.exec(found.find((each) => each.name === name)?.path)?.[1]
        return folder ? [[folder, `${tag}\n${description}`]] : []
      },
    )
  },
}

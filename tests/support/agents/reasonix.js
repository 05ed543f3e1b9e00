import { cpSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { chatWire, textOf } from '../wires/chat.js'
import { DUMMY_KEY, sent } from './common.js'

const CONFIG = '.reasonix/config.toml'
const LIST = '## Skills catalog'
const ENTRY = /^- (\S+)(?: \[.*?\])? — (.*)$/gm
/** What Reasonix puts before and after the user's words, and in place of `/skill`. */
const ADDED = /<([\w-]+)(?: [^>\n]*)?>\n[^]*?\n<\/\1>\s*|^# Skill: [^]*\n\nArguments: /gm

/** `provider` is more lines for the provider's table. */
export const reasonixConfig = (url, provider = '') =>
  [
    'config_version = 10\ndefault_model = "scripted/one"',
    '[telemetry]\ncli_metrics = "off"',
    // Its sandbox hides the temporary folder, where a test's PATH is.
    ...(process.platform === 'linux' ? ['[tools.shell]\nprefer = "bash"\npath = "/bin/bash"'] : []),
    `[[providers]]\nname = "scripted"\nkind = "openai"\nbase_url = "${url}/reasonix/v1"`,
    'models = ["one", "two"]\napi_key_env = "REASONIX_SCRIPTED_KEY"',
    'reasoning_protocol = "openai"\nsupported_efforts = ["low", "high"]',
    `price = { input = 3, output = 15, cache_hit = 3, currency = "$" }\n${provider}\n`,
  ].join('\n')

export const withConfig = (home, more) => ({ [CONFIG]: readFileSync(join(home, CONFIG), 'utf8') + more })

export const withServer = (home, name, { command, args, env = {} }) => {
  const variables = Object.entries(env).map((pair) => pair.map((text) => JSON.stringify(text)).join(' = '))
  const fields = Object.entries({ name, command, args }).map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
  return withConfig(home, `[[plugins]]\n${fields.join('\n')}\nenv = { ${variables.join(', ')} }\n`)
}

/** Most of its tools are behind this one. */
export const capability = (id, input) => ({
  tool: 'use_capability',
  input: { action: 'call', capability_id: id, arguments: input },
})

function callFor(step) {
  if (step.skill) return callFor(capability(`skill:${step.skill}`, step.input))
  if (step.subagent) return callFor(capability('task:subagent', { description: 'Help', prompt: step.subagent }))
  if (step.mcp) return callFor(capability(`mcp-tool:${step.mcp.join('/')}`, step.input ?? {}))
  if (step.read) return ['read_file', { path: step.read }]
  if (step.write) return ['write_file', { path: step.write, content: step.content }]
  const folder = step.escalate && /^touch (.+)\//.exec(step.bash)?.[1]
  const outside = folder && { additional_write_dirs: [folder], justification: 'To leave a mark.' }
  return step.bash ? ['bash', { command: step.bash, ...outside }] : [step.tool, step.input]
}

const catalogIn = ({ messages }) => messages.map(textOf).findLast((text) => text.includes(LIST)) ?? ''

const wire = chatWire({
  ...{ agent: 'reasonix', callFor, folderIn: /^\(scope: \w+ · (.*)[\\/]SKILL\.md\)$/gm },
  listedIn: (_system, body) => [...(catalogIn(body).split(LIST)[1] ?? '').matchAll(ENTRY)].map(([, name]) => name),
  amend: ({ prompt }) => ({ prompt: prompt.replace(ADDED, ''), isStatusCheck: prompt.endsWith('skillwalk-status') }),
})

export const reasonix = {
  package: 'reasonix',
  wire,
  files: (url) => ({ [CONFIG]: reasonixConfig(url), '.reasonix/.env': `REASONIX_SCRIPTED_KEY=${DUMMY_KEY}\n` }),
  variables: () => ({ REASONIX_TELEMETRY: '0' }),
  noLogin: { files: () => ({ '.reasonix/.env': '' }) },
  configuration: ['.reasonix/**', '.reasonix/.env'],
  skillsFolder: '.agents/skills',
  userSkills: '.reasonix/skills',
  denialIn: (home) => withConfig(home, '[permissions]\ndeny = ["run_skill"]\n'),
  permission: 'Allow once',
  needsBubblewrap: true,
  triesServersFirst: true,
  asking: (questions) => ({
    tool: 'ask',
    input: { questions: questions.map(({ isMultiple, ...rest }) => ({ ...rest, multiSelect: isMultiple })) },
  }),
  list: [LIST, ENTRY],
  // A long list would shorten every description, so it is shown the skills a few at a time.
  async listing(run, sandbox) {
    const [skills, aside] = [join(sandbox.tmp, 'workspace/.agents/skills'), join(sandbox.tmp, 'aside')]
    const { entries } = JSON.parse(await run(['doctor', 'capabilities', '--json'])).skills
    const folders = new Map(entries.map(({ name, path }) => [name, /\/skills\/(sw-[^/]+)\//.exec(path)?.[1]]))
    const [left, listed] = [readdirSync(skills), []]
    renameSync(skills, aside)
    while (left.length > 0) {
      rmSync(skills, { recursive: true, force: true })
      for (const name of left.splice(0, 20)) cpSync(join(aside, name), join(skills, name), { recursive: true })
      await run(['run', 'Hello there'])
      const lines = [...sent(sandbox, LIST).split(LIST)[1].matchAll(ENTRY)]
      listed.push(...lines.flatMap(([entry, name]) => (folders.get(name) ? [[folders.get(name), entry]] : [])))
    }
    rmSync(skills, { recursive: true })
    renameSync(aside, skills)
    return listed
  },
}

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { chatWire, textOf } from '../wires/chat.js'
import { DUMMY_KEY, sent } from './common.js'

const CONFIG = '.kimi-code/config.toml'
const LIST = 'Current available skills:'
/** What Kimi Code itself adds to a conversation in the user's name. */
const ADDED = /^(<system-reminder>|Skill tool loaded instructions)/
const CARRIED = /^<hook_result.*\n([^]*)\n<\/hook_result>$/
const ACTIVATED = /^User activated the skill [^]*? args="([^]*?)">/

/** `provider` is the lines that say where the key is. */
export const kimiConfig = (url, provider = `api_key = "${DUMMY_KEY}"`) =>
  [
    'default_model = "one"\ntelemetry = false',
    `[providers.scripted]\ntype = "openai"\nbase_url = "${url}/kimi/v1"\n${provider}`,
    ...['one', 'two'].map((id) => `[models.${id}]\nprovider = "scripted"\nmodel = "${id}"\nmax_context_size = 200000`),
    '',
  ].join('\n\n')

const withConfig = (home, more) => ({ [CONFIG]: readFileSync(join(home, CONFIG), 'utf8') + more })

function callFor(step) {
  if (step.skill) return ['Skill', { skill: step.skill }]
  if (step.bash) return ['Bash', { command: step.bash }]
  if (step.read) return ['Read', { path: step.read }]
  if (step.write) return ['Write', { path: step.write, content: step.content }]
  if (step.subagent) return ['Agent', { description: 'Help', prompt: step.subagent }]
  if (step.mcp) return [['mcp', ...step.mcp].join('__'), step.input ?? {}]
  return [step.tool, step.input]
}

function amend(_turn, { messages }) {
  const start = messages.findLastIndex((message) => message.role === 'user' && !ADDED.test(textOf(message)))
  const results = messages.slice(start + 1).flatMap((message) => (message.role === 'tool' ? [textOf(message)] : []))
  const folders = messages.map(textOf).flatMap((text) => /<skill-loaded .*? dir="(.*?)"/.exec(text)?.[1] ?? [])
  const prompt = CARRIED.exec(textOf(messages[start - 1]))?.[1] ?? textOf(messages[start])
  return {
    prompt: ACTIVATED.exec(prompt)?.[1] ?? prompt,
    ...{ played: results.length, lastResult: results.at(-1) ?? '', skillFolder: folders.at(-1) ?? '' },
  }
}

const entriesIn = (text) => [...text.slice(text.indexOf(LIST)).matchAll(/^(- (.+?): [^]*?)\n {2}Path: (.*)/gm)]

export const kimi = {
  package: '@moonshot-ai/kimi-code',
  wire: chatWire({
    ...{ agent: 'kimi', callFor, amend, folderIn: /$^/g },
    listedIn: (system) => (system.includes(LIST) ? entriesIn(system).map(([, , name]) => name) : []),
  }),
  files: (url) => ({ [CONFIG]: kimiConfig(url) }),
  variables: (url) => ({
    ...{ KIMI_CODE_NO_AUTO_UPDATE: '1', KIMI_DISABLE_TELEMETRY: '1' },
    // Its screen asks for banners and surveys, whoever the provider is.
    ...{ KIMI_CODE_BASE_URL: `${url}/kimi/v1`, KIMI_CODE_OAUTH_HOST: url },
  }),
  noLogin: { files: ({ url }) => ({ [CONFIG]: kimiConfig(url, '') }) },
  configuration: ['.kimi-code/**'],
  skillsFolder: '.agents/skills',
  userSkills: '.kimi-code/skills',
  denialIn: (home) => withConfig(home, '[[permission.rules]]\ndecision = "deny"\npattern = "Skill(tides)"\n'),
  permission: 'Approve once',
  asking: (questions) => ({
    tool: 'AskUserQuestion',
    input: { questions: questions.map(({ isMultiple, ...rest }) => ({ ...rest, multi_select: isMultiple })) },
  }),
  list: [LIST, /^- (.+?): ([^]*?)\n {2}(?:When to use|Path): /gm],
  async listing(run, sandbox) {
    await run(['--prompt=Hello there'])
    return entriesIn(sent(sandbox, LIST)).flatMap(([, entry, , path]) => {
      const folder = /\/skills\/(sw-[^/]+)\//.exec(path)?.[1]
      return folder ? [[folder, entry]] : []
    })
  },
}

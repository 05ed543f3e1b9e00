import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { chatWire, textOf } from '../wires/chat.js'
import { DUMMY_KEY, sent } from './common.js'

const ENTRY = /<skill>\n<name>\n(.*)\n<\/name>\n<description>\n([^]*?) \(\w+\)\n<\/description>/g
const PROJECT_ENTRY = /<name>\n(.*)\n<\/name>\n<description>\n[^<]* \(project\)\n<\/description>/g
/** What it puts before the user's words, and after those on its input. */
const ADDED = /<system-reminder>[^]*?<\/system-reminder>\n*|\n\n$/g
/** What it says to the model by itself, within a turn. */
const REPORT = /<task-notification>/
const GO_ON = /Resume directly/
/** The room that its own skills leave in the list, and all the room that there is. */
const [ROOM, WHOLE_ROOM] = [2130, 8000]

function callFor(step) {
  if (step.skill) return ['skill', { skill: step.skill }]
  if (step.bash) return ['run_shell_command', { command: step.bash, description: 'Run the command' }]
  if (step.read) return ['read_file', { file_path: resolve(step.cwd, step.read) }]
  if (step.write) return ['write_file', { file_path: resolve(step.cwd, step.write), content: step.content }]
  if (step.subagent) return ['agent', { description: 'Help', subagent_type: 'general-purpose', prompt: step.subagent }]
  if (step.mcp) return ['tool_call', { name: `mcp__${step.mcp.join('__')}`, arguments: step.input ?? {} }]
  return [step.tool, step.input]
}

const allText = ({ messages }) => messages.map(textOf).join('\n')

function amend(_, body) {
  const { messages } = body
  const isOwn = (message) => message.role === 'user' && [REPORT, GO_ON].some((each) => each.test(textOf(message)))
  const start = messages.findLastIndex((message) => message.role === 'user' && !isOwn(message))
  const played = messages.slice(start + 1).filter((message) => message.role === 'tool' || REPORT.test(textOf(message)))
  return {
    prompt: textOf(messages[start]).replace(ADDED, ''),
    played: played.length,
    cwd: /working in the directory: (.*)/.exec(allText(body))?.[1] ?? '',
  }
}

const wire = chatWire({
  ...{ agent: 'qwen', callFor, amend },
  folderIn: /Base directory for this skill: (.*)/g,
  listedIn: (_, body) => [...allText(body).matchAll(ENTRY)].map(([, name]) => name),
})

/** The plain home's settings, and more. */
export const qwenSettings = (more) =>
  JSON.stringify({
    $version: 4,
    general: { enableAutoUpdate: false, preventSystemSleep: false },
    privacy: { usageStatisticsEnabled: false },
    security: { auth: { selectedType: 'openai' } },
    memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
    ...more,
  })

const variables = (url, key) => `OPENAI_BASE_URL=${url}/qwen/v1\nOPENAI_MODEL=qwen-one\nOPENAI_API_KEY=${key}\n`

/** A long list has only first lines, so skills with more are listed again, a few at a time and without its own. */
async function listing(run, sandbox) {
  const skills = join(sandbox.tmp, 'workspace/.qwen/skills')
  const textIn = (folder) =>
    readFileSync(
      join(
        skills,
        folder,
        readdirSync(join(skills, folder)).find((name) => /^skill/i.test(name)),
      ),
      'utf8',
    )
  const folderOf = (name) =>
    readdirSync(skills).find((each) =>
      /\d{4}$/.test(name) ? each.endsWith(name.slice(-4)) : new RegExp(`name: ${name}\\s`).test(textIn(each)),
    )
  async function entries(settings) {
    const path = join(sandbox.tmp, 'system.json')
    writeFileSync(path, JSON.stringify({ $version: 4, skills: settings }))
    await run(['-p', 'Hello there'], { QWEN_CODE_SYSTEM_SETTINGS_PATH: path, QWEN_CODE_NO_RELAUNCH: 'true' })
    return new Map(
      [...sent(sandbox, '</available_skills>').matchAll(PROJECT_ENTRY)].map(([entry, name]) => [name, entry]),
    )
  }
  const all = await entries({})
  const batches = [{ names: [], size: 0 }]
  for (const name of all.keys()) {
    const text = textIn(folderOf(name))
    if (!/when_to_use|description.*([|>]|\\n|["'] | ["'])/.test(text)) continue
    if (batches.at(-1).size + text.length + 200 > WHOLE_ROOM) batches.push({ names: [], size: 0 })
    batches.at(-1).names.push(name)
    batches.at(-1).size += text.length + 200
  }
  for (const { names } of batches) {
    const disabled = [...all.keys()].filter((name) => !names.includes(name))
    for (const [name, entry] of await entries({ disabled, disabledLevels: ['bundled'] }))
      if (entry.length <= ROOM) all.set(name, entry)
  }
  return [...all].map(([name, entry]) => [folderOf(name), entry])
}

export const qwen = {
  package: '@qwen-code/qwen-code',
  // Its tools take only whole paths.
  wire: { ...wire, send: (response, step, turn) => wire.send(response, { ...step, cwd: turn.cwd }, turn) },
  files: (url) => ({ '.qwen/settings.json': qwenSettings(), '.qwen/.env': variables(url, DUMMY_KEY) }),
  variables: () => ({}),
  noLogin: { files: ({ url }) => ({ '.qwen/.env': variables(url, '') }) },
  configuration: ['.qwen/**', '.qwen/.env'],
  skillsFolder: '.qwen/skills',
  userSkills: '.qwen/skills',
  denial: { '.qwen/settings.json': qwenSettings({ permissions: { deny: ['Skill(tides)'] } }) },
  permission: 'Yes, allow once',
  asksToLoad: true,
  asSent: (prompt) => prompt.replace(/(?<=\S)@/g, ' @'),
  asking: (questions) => ({
    tool: 'ask_user_question',
    input: { questions: questions.map(({ isMultiple, ...rest }) => ({ ...rest, multiSelect: isMultiple })) },
  }),
  list: ['<available_skills>', ENTRY],
  listing,
}

// What each real CLI tells its model of the skills in a project. None of them reaches anything but the scripted model.
import { execa } from 'execa'
import { join } from 'node:path'

const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn))
const textWith = (json, mark) => stringsIn(JSON.parse(json)).find((text) => text.includes(mark)) ?? ''
const sent = ({ model }, mark) => model.requests.map(({ raw }) => textWith(raw, mark)).findLast(Boolean) ?? ''

function fromXml(sandbox) {
  const entries = sent(sandbox, '</available_skills>').matchAll(
    /<skill>\s*(<name>.*?<\/name>)\s*(<description>.*?<\/description>)\s*<location>(.*?)<\/location>/gs,
  )
  return [...entries].flatMap(([, name, description, path]) => {
    const folder = /\/skills\/(sw-[^/]+)\//.exec(path)?.[1]
    return folder ? [[folder, `${name}\n${description}`]] : []
  })
}

async function fromCodex(run, flags) {
  const text = textWith(await run(['debug', 'prompt-input', ...flags, 'Hello']), '/SKILL.md)')
  return [...text.matchAll(/^- .*\(file: \w+\/(sw-[^/]+)\S*\/SKILL\.md\)$/gm)].map(([entry, folder]) => [folder, entry])
}

const LISTINGS = {
  async claude(run, sandbox) {
    // Past its budget it would shorten the list.
    await run(['-p', '--setting-sources', 'project', '--', 'Hello there'], {
      SLASH_COMMAND_TOOL_CHAR_BUDGET: '9000000',
    })
    // The last of ours is there to mark their end.
    const entries = sent(sandbox, '\n- sw-')
      .split(/\n(?=- sw-)/)
      .slice(1, -1)
    return entries.map((entry) => [/sw-\w+/.exec(entry)[0], entry])
  },
  codex: (run) => fromCodex(run, []),
  'codex with descriptions': (run) => fromCodex(run, ['--disable', 'omit_skill_descriptions']),
  async gemini(run, sandbox) {
    await run(['-p', 'Hello there'], { GEMINI_CLI_TRUST_WORKSPACE: 'true' })
    return fromXml(sandbox)
  },
  async opencode(run, sandbox) {
    await run(['run', 'Hello there'])
    return fromXml(sandbox)
  },
}

export const LAST_SKILL = { 'sw-zz/SKILL.md': '---\nname: sw-zz\ndescription: Last\n---\n' }

export const skillsIn = (cwd, agent) => join(cwd, agent === 'claude' ? '.claude/skills' : '.agents/skills')

export async function runAgent(sandbox, agent, cwd, args, env) {
  const options = { cwd, env: { ...sandbox.env, ...env }, extendEnv: false, stdin: 'ignore' }
  return (await execa(join(sandbox.bin, agent), args, options)).stdout
}

/** By folder, in the form of our preview. */
export async function listedBy(sandbox, listing, cwd) {
  const run = (args, env) => runAgent(sandbox, listing.split(' ')[0], cwd, args, env)
  const listed = {}
  for (const [folder, entry] of await LISTINGS[listing](run, sandbox))
    if (folder !== 'sw-zz') listed[folder] = listed[folder] ? `${listed[folder]}\n${entry}` : entry
  return listed
}

import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { AGENT_NAMES, builtInSkillsOf } from '../../../domain/model/agent'
import type { AskedQuestion } from '../../../domain/model/evidence'
import { problem } from '../../../messages/phrase'
import type { Agent, Cli, Launch, Request, Wanted } from '../agent'
import { writePrivately } from '../channels'
import { mockVariables, withMocks } from '../mocked'
import { pasted, refuseCommand, slashCommandOf } from '../prompts'
import { DOWN, keysForOption } from '../question-tool'
import { pathWithin } from '../spelling'
import { guardFor } from './guard'
import {
  makeHome,
  notHidden,
  ownFolder,
  serversFor,
  skillFolders,
  trustWorkspace,
  variablesForHome,
  writeConfig,
} from './home'
import { argumentsFor, listSkills } from './listing'
import { profile } from './profile'
import { carrierOf, fitsCommandLine, POINTER } from './prompt'
import { SessionReader } from './session'
import { loginLock, userConfig, userServers } from './settings'
import { Transcript } from './transcript'

const NAME = AGENT_NAMES.kimi
/** For a version that no longer traces its start. */
const LONGEST_START_MS = 30_000
const TAB = '\t'

/** A `!` at the very start would make a shell command of it, and one of its own commands may have the skill's name. */
function keysFor(text: string, skillName: string): string[] {
  const typed = slashCommandOf(text) === skillName ? text.trim().replace('/', '/skill:') : text.replace(/^!/, ' !')
  // It reads a command's name up to the first space.
  return [pasted(typed.replace(/^(\/skill:\S+)\s/, '$1 ')), '\r']
}

/** Below the options is "Other", which opens a line to type in. */
function keysForAnswer(question: AskedQuestion, answer: string): string[] {
  const typed = [...question.options.map(() => DOWN), '\r', pasted(answer), '\r', ...(question.isMultiple ? [TAB] : [])]
  return keysForOption(question, answer) ?? typed
}

function launch(cli: Cli, chosen: Wanted, request: Request): Launch {
  const { skill, prompt, mode, mocks } = request
  const wanted = withMocks(chosen, mocks)
  const env = { ...makeHome(cli.env, wanted, skill), ...mockVariables(mocks) }
  writePrivately(ownFolder(skill), 'mcp.json', { mcpServers: serversFor(cli.env, wanted) })
  const skills = skillFolders(cli.env, wanted, skill)
  const args = argumentsFor(wanted, skills)
  // Only a question of Skillwalk's own can be this long, since a case's is refused.
  const carried = mode === 'headless' && !fitsCommandLine(prompt) ? prompt : null
  const transcript = new Transcript(cli, request, carried)
  const reader = new SessionReader(cli, request, transcript)
  const common = { read: () => reader.read(), loginLock: loginLock(cli.env) }

  if (mode === 'live') {
    const trace = join(ownFolder(skill), 'started')
    writeConfig(cli.env, wanted, skill, [])
    trustWorkspace(skill)
    const latest = performance.now() + LONGEST_START_MS
    const isReady = (): boolean =>
      performance.now() > latest || (existsSync(trace) && readFileSync(trace, 'utf8').includes('tui.start:end'))
    return {
      ...{ ...common, args, env: { ...env, KIMI_STARTUP_TRACE: '1', KIMI_STARTUP_TRACE_LOG: trace } },
      opening: { keys: keysFor(prompt, skill.name), isReady },
      takeKeys: () => transcript.approvals.takeKeys(),
    }
  }
  const guard = guardFor(cli, wanted, request, skills)
  const carrier = carried === null ? null : carrierOf(carried, skill)
  writeConfig(cli.env, wanted, skill, [guard.hook, ...(carrier ? [carrier.hook] : [])])
  const headless = [...args, '--output-format=stream-json']
  return {
    ...{ ...common, env: { ...env, ...guard.env, ...carrier?.env } },
    args: [...headless, `--prompt=${carrier ? POINTER : prompt}`],
    resume: (text) => ({ args: [...headless, `--session=${reader.sessionId}`, `--prompt=${text}`] }),
    conclude: (exitCode) => reader.conclude(exitCode),
  }
}

export const agent: Omit<Agent, 'id'> = {
  command: 'kimi',
  // Not translated: a command.
  howToInstall: 'npm install -g @moonshot-ai/kimi-code',
  skillsFolder: '.agents/skills',
  ruleFile: profile.ruleFile,
  ancestorFiles: ['AGENTS.md', 'agents.md', '.kimi-code/AGENTS.md', '.kimi-code/agents', '.agents/agents', '.mcp.json'],
  ...{ takesEffort: true, reportsCost: false, hidesInterrupt: false },
  variablesForHome,
  settings: (env) => [userConfig(env), { mcpServers: userServers(env) }],

  async prepare(cli, wanted, skill, signal) {
    const mcpServers = Object.keys(serversFor(cli.env, wanted))
    const skills = await listSkills(cli, wanted, skill, signal)
    const isIn = (folder: string, file = ''): boolean => pathWithin(folder, file) !== null
    const own = skills.find(({ name }) => name === skill.name)
    return {
      lists: !own ? 'none' : isIn(skill.folder, own.file) ? 'staged' : 'other-copy',
      alsoLists: (name) =>
        skills.some((each) => each.name === name && isIn(join(dirname(skill.folder), name), each.file)),
      mcpServers,
      userSkills: skills
        .filter(({ file }) => !file?.startsWith('builtin:') && !isIn(skill.workspace, file))
        .map(({ name }) => name),
      notHidden: [builtInSkillsOf('kimi'), ...(wanted.kind === 'clean' ? notHidden(cli.env) : [])],
      launch: (request) => launch(cli, wanted, request),
    }
  },
  refuse(text, skillName) {
    if (!fitsCommandLine(text)) return problem('agent.long-prompt', { name: NAME })
    return slashCommandOf(text) === `skill:${skillName}` ? null : refuseCommand(NAME, text, skillName)
  },
  // Headless it has no way to force a skill, so the model is asked.
  // Not translated: a prompt for the model.
  explicit: (prompt, skillName) => `Load the skill named ${skillName}, then use it for this: ${prompt}`,
  keysForAnswers: (questions, answers) => [
    ...questions.flatMap((question, index) => keysForAnswer(question, answers[index] ?? '')),
    // The answers are shown once more, to be confirmed.
    '\r',
  ],
  keysFor,
}

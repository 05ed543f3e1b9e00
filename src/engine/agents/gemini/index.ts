import { dirname, join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { builtInSkillsOf } from '../../../domain/model/agent'
import type { AskedQuestion } from '../../../domain/model/evidence'
import { isInside } from '../../paths'
import type { Agent, Cli, Launch, Request, StagedSkill, Wanted } from '../agent'
import { ask } from '../ask'
import { filesOf } from '../channels'
import { requiredAmong } from '../mcp'
import { mockVariables, withMocks } from '../mocked'
import { pasted, refuseCommand } from '../prompts'
import { DOWN, keysForOption } from '../question-tool'
import { fromHome } from '../user-files'
import { allSettings, loadedVariables, makeHome, userHome, userServers } from './home'
import { SessionReader, systemPromptFile } from './session'
import { profile } from './profile'
import { refuseOwnSandbox, requireLogin, requireShell } from './readiness'
import { userSettings } from './settings'
import { telemetryVariables } from './telemetry'

const LIST_ENTRY = /^(.+) \[Enabled\]( \[Built-in\])?\n[^]*?^ +Location: +(.+)$/gm
const UNUSABLE = /^\S+ ([\w-]+): .* - (?:Disconnected|Blocked)$/gm
/** Its list would give a server 5 seconds, where a session waits for minutes. */
const SERVER_START_MS = 45_000

function variablesForHome(home: string): Launch['env'] {
  // It would start itself a second time, only to ask for more memory.
  return { GEMINI_CLI_HOME: home, GEMINI_CLI_NO_RELAUNCH: 'true' }
}

function environment(cli: Cli, wanted: Wanted, skill: StagedSkill, isHeadless: boolean): Launch['env'] {
  // It takes the place of the system prompt.
  const theirPrompt = wanted.kind === 'clean' ? 'false' : cli.env.GEMINI_SYSTEM_MD
  const hasOwnTelemetry = cli.env.GEMINI_TELEMETRY_ENABLED ?? userSettings(userHome(cli)).telemetry.enabled
  return {
    ...cli.env,
    ...variablesForHome(makeHome(cli, wanted, skill, isHeadless)),
    ...((isHeadless || !hasOwnTelemetry) && telemetryVariables(skill)),
    ...(theirPrompt && { GEMINI_SYSTEM_MD: fromHome(theirPrompt, userHome(cli)) }),
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_WRITE_SYSTEM_MD: systemPromptFile(skill),
    SKILLWALK_HOOKS: filesOf(skill).hooks,
  }
}

/** A session does not name a server that failed, so the staged ones that the skill requires are tried beforehand. */
async function failedServers(cli: Cli, wanted: Wanted, skill: StagedSkill, signal: AbortSignal): Promise<string[]> {
  const required = requiredAmong(Object.keys(wanted.mcpServers), wanted.requiredServers)
  if (required.length === 0) return []
  const servers = Object.entries(wanted.mcpServers).filter(([name]) => required.includes(name))
  const mcpServers = Object.fromEntries(
    servers.map(([name, server]) => [name, { ...server, timeout: SERVER_START_MS }]),
  )
  const apart = { ...skill, scratch: join(skill.scratch, 'servers') }
  const env = environment(cli, { ...wanted, kind: 'clean', mcpServers }, apart, true)
  return ask(cli, { args: ['mcp', 'list'], env }, skill, signal, (stdout, stderr) =>
    [...stripVTControlCharacters(stdout + stderr).matchAll(UNUSABLE)].map(([, name = '']) => name),
  )
}

function launch(cli: Cli, wanted: Wanted, servers: readonly string[], request: Request): Launch {
  const { skill, prompt, mode, mocks } = request
  if (mocks) refuseOwnSandbox(cli)
  const reader = new SessionReader(
    cli,
    request,
    [...servers, ...Object.keys(mocks?.servers ?? {})],
    wanted.kind === 'mine',
  )
  const args = ['--approval-mode', 'default', ...(wanted.model ? ['--model', wanted.model] : [])]
  const whole = { ...withMocks(wanted, mocks), grants: request.grants, mocks }
  const env = { ...environment(cli, whole, skill, mode === 'headless'), ...mockVariables(mocks) }
  const common = { env, read: () => reader.read() }
  if (mode === 'live') return { ...common, args: [...args, `--prompt-interactive=${prompt}`] }
  const headless = [...args, '--output-format', 'stream-json']
  return {
    ...common,
    args: headless,
    // Its home holds no other conversation.
    resume: (input) => ({ args: [...headless, '--resume=latest'], input }),
    input: prompt,
    conclude: (exitCode) => reader.conclude(exitCode),
  }
}

/** Below the options come "All of the above" where several may be chosen, a line to type in, and "Done". */
function keysForAnswer(question: AskedQuestion, answer: string): string[] {
  const { options, isMultiple } = question
  const toLine = [...options.map(() => DOWN), ...(isMultiple && options.length > 1 ? [DOWN] : [])]
  return keysForOption(question, answer) ?? [...toLine, pasted(answer), '\r', ...(isMultiple ? [DOWN, '\r'] : [])]
}

export const agent: Omit<Agent, 'id'> = {
  command: 'gemini',
  // Not translated: a command.
  howToInstall: 'npm install -g @google/gemini-cli',
  skillsFolder: '.agents/skills',
  ruleFile: profile.ruleFile,
  ancestorFiles: ['GEMINI.md'],
  ...{ takesEffort: false, reportsCost: false, hidesInterrupt: false },
  answerKeys: /^[\r1-3]$/,
  variablesForHome,
  settings: (env) => [allSettings({ env }), loadedVariables({ env })],

  async prepare(cli, wanted, skill, signal) {
    requireShell(cli)
    if (wanted.mocked) refuseOwnSandbox(cli)
    const env = environment(cli, wanted, skill, true)
    if (wanted.isLive) await requireLogin(cli, env, skill, signal)
    const skills = await ask(cli, { args: ['skills', 'list', '--all'], env }, skill, signal, (stdout) => {
      const entries = [...stdout.matchAll(LIST_ENTRY)].map(([, name = '', builtIn, file = '']) => ({
        name,
        builtIn,
        file,
      }))
      return /Discovered Agent Skills|No skills discovered/.test(stdout) ? entries : undefined
    })
    const own = skills.find(({ name }) => name === skill.name)
    const mcpServers = [...(wanted.kind === 'mine' ? userServers(cli) : []), ...Object.keys(wanted.mcpServers)]
    return {
      lists: !own ? 'none' : isInside(own.file, skill.folder) ? 'staged' : 'other-copy',
      alsoLists: (name) =>
        skills.some((each) => each.name === name && isInside(each.file, join(dirname(skill.folder), name))),
      mcpServers,
      failedServers: await failedServers(cli, wanted, skill, signal),
      userSkills: skills
        .filter(({ builtIn, file }) => !builtIn && !isInside(file, skill.workspace))
        .map(({ name }) => name),
      notHidden: [builtInSkillsOf('gemini')],
      launch: (request) => launch(cli, wanted, mcpServers, request),
    }
  },
  refuse: (text, skillName) => refuseCommand('Gemini CLI', text, skillName),
  // It has no way to force a skill from its command line, so the model is asked.
  // Not translated: a prompt for the model.
  explicit: (prompt, skillName) => `Activate the skill named ${skillName}, then use it for this: ${prompt}`,
  keysForAnswers: (questions, answers) => [
    ...questions.flatMap((question, index) => keysForAnswer(question, answers[index] ?? '')),
    // Several answers are shown once more, to be confirmed.
    ...(questions.length > 1 ? ['\r'] : []),
  ],
  keysFor: (text) => [pasted(text), '\r'],
}

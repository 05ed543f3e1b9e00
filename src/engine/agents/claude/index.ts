import { randomUUID } from 'node:crypto'
import type { Agent, Cli, Launch, Place, Request } from '../agent'
import { grantVariables } from '../grants'
import { withMocks } from '../mocked'
import { pasted, refuseCommand, slashCommandOf } from '../prompts'
import { leaveAnswer } from '../question-tool'
import { ASKING, hookOutput } from './answers'
import { consoleKey, keepAnswers, loginLock, SKILLS_FOLDER, stagedIn, userServers } from './home'
import { refusalOfHooks, refuseWithoutPluginHooks } from './hooks'
import { isolate, type Isolation } from './isolation'
import { list } from './listing'
import { namesakesIn, NO_NAMESAKES, withListed } from './namesakes'
import { ServerLog } from './server-log'
import { SessionReader } from './session'
import { configFolder, userSettings } from './settings'
import { Transcript } from './transcript'
import { profile } from './profile'

const BACKSPACE = '\x7f'
const HEADLESS = ['-p', '--output-format', 'stream-json', '--verbose']

/** A lone word could be a subcommand, such as `mcp`, or be completed to a file name. A space after it makes it text. */
const asText = (prompt: string): string => (/\s/.test(prompt) ? prompt : `${prompt} `)

/** With a prompt that begins with a path, such as `/etc/hosts`, it would tell the model of no skills. */
const withSkills = (prompt: string): string => (slashCommandOf(prompt) ? prompt : prompt.replace(/^\//, ' /'))

function launch(cli: Cli, wanted: Isolation, place: Place, request?: Request): Launch {
  const { args, env } = isolate(cli, wanted, place, request ?? { mode: 'live' })
  const serverLog =
    request?.mode === 'live' && request.requiredServers?.length ? new ServerLog(place, request.requiredServers) : null
  const transcript = request && new Transcript(request.skill, request.guarded, cli, request.requiredServers)
  const reader = new SessionReader(cli, place, transcript, serverLog)
  const id = randomUUID()
  const session = (flag = '--session-id'): string[] => [...args, flag, id, '--permission-mode']
  const answer: Launch['answer'] = (answered) =>
    leaveAnswer(place, answered.id, hookOutput(answered, transcript?.inputOf(answered.id)))
  const common = {
    answer,
    env: { ...env, ...(request && grantVariables(request)) },
    read: () => reader.read(),
    loginLock: loginLock(cli.env),
  }
  if (request?.mode === 'headless') {
    const headless = [...HEADLESS, ...(request.hasAnswers ? ASKING : ['--permission-prompts', 'none'])]
    const conclude: Launch['conclude'] = (exitCode) => reader.conclude(exitCode)
    const resume: Launch['resume'] = (text) => ({
      args: [...headless, ...session('--resume'), 'acceptEdits'],
      input: withSkills(text),
    })
    return {
      ...common,
      args: [...headless, ...session(), 'acceptEdits'],
      input: withSkills(request.prompt),
      conclude,
      resume,
    }
  }
  const logging = serverLog ? ['--debug-file', serverLog.path] : []
  // The terminal interface would otherwise start in auto mode, and answer its own permission prompts.
  return {
    ...common,
    args: [...logging, ...session(), 'manual', ...(request ? ['--', asText(withSkills(request.prompt))] : [])],
  }
}

export const agent: Omit<Agent, 'id'> = {
  command: 'claude',
  // Not translated: a command.
  howToInstall: 'npm install -g @anthropic-ai/claude-code --allow-scripts=@anthropic-ai/claude-code',
  skillsFolder: SKILLS_FOLDER,
  ruleFile: profile.ruleFile,
  ancestorFiles: [SKILLS_FOLDER, '.claude/commands', '.claude/agents'],
  ...{ takesEffort: true, reportsCost: true, hidesInterrupt: true },
  settings: (env) => [userSettings(env), consoleKey(env), userServers(env)],

  async prepare(cli, asked, skill, signal) {
    const isMine = asked.kind === 'mine'
    const namesakes = isMine ? namesakesIn(configFolder(cli.env), [skill.name, ...stagedIn(skill)]) : NO_NAMESAKES
    let wanted = { ...asked, namesakes }
    let listing = await list(cli, wanted, skill, signal)
    if (isMine && listing.offer.lists === 'other-copy') {
      wanted = { ...asked, namesakes: withListed(namesakes, skill.name, listing.foreign, listing.plugins) }
      listing = await list(cli, wanted, skill, signal)
    }
    refuseWithoutPluginHooks(cli, skill, listing)
    const refusal = refusalOfHooks(cli, wanted, skill, listing)
    const start = (place: Place, request?: Request): Launch => {
      if (request) refuseWithoutPluginHooks(cli, request.skill, listing)
      if (refusal && request?.mode !== 'headless') throw refusal
      return launch(cli, withMocks(wanted, request?.mocks), place, request)
    }
    return {
      ...listing.offer,
      launch: (request) => start(request.skill, request),
      launchIdle: (place) => ({ ...start(place), keepAnswers: () => keepAnswers(cli.env, place) }),
    }
  },
  refuse: (text, skillName) => refuseCommand('Claude Code', text, skillName),
  explicit: (prompt, skillName) => `/${skillName} ${prompt}`,
  // Backspace leaves shell mode, which outlasts Ctrl+C. The space keeps `!` from entering it.
  keysFor: (text) => [BACKSPACE, pasted(text.replace(/^!/, ' !')), '\r'],
}

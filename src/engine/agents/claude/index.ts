import { randomUUID } from 'node:crypto'
import { basename } from 'node:path'
import type { Agent, Cli, Launch, Place, Request, Wanted } from '../agent'
import { pasted, refuseCommand, slashCommandOf } from '../prompts'
import { consoleKey, keepAnswers, userServers } from './home'
import { isolate, userSettings, userSkills } from './isolation'
import { list } from './listing'
import { ServerLog } from './server-log'
import { SessionReader } from './session'
import { Transcript } from './transcript'
import { profile } from './profile'

const BACKSPACE = '\x7f'
const HEADLESS = ['-p', '--output-format', 'stream-json', '--verbose', '--permission-prompts', 'none']

/** A lone word could be a subcommand, such as `mcp`, or be completed to a file name. A space after it makes it text. */
const asText = (prompt: string): string => (/\s/.test(prompt) ? prompt : `${prompt} `)

/** With a prompt that begins with a path, such as `/etc/hosts`, it would tell the model of no skills. */
const withSkills = (prompt: string): string => (slashCommandOf(prompt) ? prompt : prompt.replace(/^\//, ' /'))

function launch(cli: Cli, wanted: Wanted, place: Place, request?: Request): Launch {
  const { args, env } = isolate(cli, wanted, place, request)
  const serverLog =
    request?.mode === 'live' && request.requiredServers?.length ? new ServerLog(place, request.requiredServers) : null
  const reader = new SessionReader(
    cli,
    place,
    request && new Transcript(request.skill, request.guarded, cli, request.requiredServers),
    serverLog,
  )
  const id = randomUUID()
  const session = (flag = '--session-id'): string[] => [...args, flag, id, '--permission-mode']
  const read: Launch['read'] = () => reader.read()
  if (request?.mode === 'headless') {
    const conclude: Launch['conclude'] = (exitCode) => reader.conclude(exitCode)
    const resume: Launch['resume'] = (text) => ({
      args: [...HEADLESS, ...session('--resume'), 'acceptEdits'],
      input: withSkills(text),
    })
    return {
      args: [...HEADLESS, ...session(), 'acceptEdits'],
      env,
      input: withSkills(request.prompt),
      read,
      conclude,
      resume,
    }
  }
  const logging = serverLog ? ['--debug-file', serverLog.path] : []
  // The terminal interface would otherwise start in auto mode, and answer its own permission prompts.
  return {
    args: [...logging, ...session(), 'manual', ...(request ? ['--', asText(withSkills(request.prompt))] : [])],
    env,
    read,
  }
}

export const agent: Omit<Agent, 'id'> = {
  command: 'claude',
  howToInstall: 'npm install -g @anthropic-ai/claude-code',
  skillsFolder: '.claude/skills',
  ruleFile: profile.ruleFile,
  ancestorFiles: ['.claude/skills', '.claude/commands', '.claude/agents'],
  ...{ takesEffort: true, reportsCost: true, hidesInterrupt: true },
  settings: (env) => [userSettings(env), consoleKey(env), userServers(env)],

  async prepare(cli, asked, skill, signal) {
    const { namesakes, others } = userSkills(cli, skill.name)
    const asAsked = asked.kind === 'mine' && namesakes.length > 0 ? null : await list(cli, asked, skill, signal)
    // A skill of the user's shadows a project's of the same name.
    const isShadowed = asked.kind === 'mine' && (asAsked?.lists ?? 'other-copy') === 'other-copy'
    const wanted: Wanted = isShadowed ? { ...asked, kind: 'clean' } : asked
    return {
      ...(asAsked && !isShadowed ? asAsked : await list(cli, wanted, skill, signal)),
      ...(isShadowed && { copies: others, userSkills: others.map((folder) => basename(folder)) }),
      launch: (request) => launch(cli, wanted, request.skill, request),
      launchIdle: (place) => ({ ...launch(cli, wanted, place), keepAnswers: () => keepAnswers(cli.env, place) }),
    }
  },
  refuse: (text, skillName) => refuseCommand('Claude Code', text, skillName),
  explicit: (prompt, skillName) => `/${skillName} ${prompt}`,
  // Backspace leaves shell mode, which outlasts Ctrl+C. The space keeps `!` from entering it.
  keysFor: (text) => [BACKSPACE, pasted(text.replace(/^!/, ' !')), '\r'],
}

import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../../domain/model/json'
import { isInside } from '../../paths'
import type { Agent, Cli, Launch, Request, Wanted } from '../agent'
import { ask } from '../ask'
import { pasted, refuseQuit, slashCommandOf } from '../prompts'
import { homeOf, installedSkills } from '../user-files'
import { environment, loginPlugins, UserConfig, type Isolation } from './config'
import { databaseWithLogin, makeHome, userFolders } from './home'
import { SessionReader } from './session'
import { profile } from './profile'
import { writtenConfigs } from './written'

const Skills = z.array(z.object({ name: z.string(), description: z.string().optional(), location: z.string() }))
const BUILT_IN = '<built-in>'

/** A leading space keeps a slash from running a command, and one at the end keeps `@file` from opening a menu. */
const asText = (text: string): string => `${text.replace(/^\//, ' /')}${/@\S*$/.test(text) ? ' ' : ''}`

function launch(cli: Cli, isolation: Isolation, servers: readonly string[], request: Request): Launch {
  const { skill, prompt, mode } = request
  const { model } = isolation.wanted
  const reader = new SessionReader(cli, request, servers)
  const args = model ? ['--model', model] : []
  const common = { env: environment(cli, isolation, skill, mode === 'headless'), read: () => reader.read() }
  const invokes = (text: string): boolean => slashCommandOf(text) === skill.name
  if (mode === 'live')
    return { ...common, args: [...args, `--prompt=${invokes(prompt) ? `${prompt.trim()} ` : asText(prompt)}`] }
  const turn = (text: string, session: string): Pick<Launch, 'args' | 'input'> => ({
    args: [
      'run',
      '--format=json',
      `--dir=${skill.workspace}`,
      session,
      ...args,
      ...(invokes(text) ? [`--command=${skill.name}`] : []),
    ],
    input: invokes(text)
      ? text
          .trim()
          .slice(skill.name.length + 1)
          .trimStart()
      : text,
  })
  return {
    // With a title it makes no request for one.
    ...{ ...common, ...turn(prompt, '--title=Skillwalk') },
    resume: (text) => turn(text, `--session=${reader.sessionId}`),
    conclude: () => reader.conclude(),
  }
}

export const agent: Omit<Agent, 'id'> = {
  command: 'opencode',
  howToInstall: 'npm install -g opencode-ai',
  skillsFolder: '.agents/skills',
  ruleFile: profile.ruleFile,
  ancestorFiles: ['.opencode', '.agents/skills', '.claude/skills', 'AGENTS.md', 'opencode.json', 'opencode.jsonc'],
  ...{ takesEffort: false, reportsCost: true, hidesInterrupt: false },
  settings: writtenConfigs,

  async prepare(cli, asked, skill, signal) {
    const debug = <Answer>(what: string, env: Launch['env'], shape: z.ZodType<Answer>): Promise<Answer> =>
      ask(
        cli,
        { args: ['debug', what, '--pure'], env },
        skill,
        signal,
        (stdout) => shape.safeParse(parseJson(stdout)).data,
      )
    const database = databaseWithLogin(cli.env)
    // One after the other: two OpenCodes that both find its database new fail to set it up.
    const user = await debug('config', { ...cli.env, ...makeHome(cli.env, skill, database) }, UserConfig)
    const home = homeOf(cli.env)
    const roots = [join(userFolders(cli.env).XDG_CONFIG_HOME, 'opencode'), join(home, '.agents'), join(home, '.claude')]
    const { namesakes, others } = installedSkills(
      roots.map((root) => join(root, 'skills')),
      skill.name,
    )
    // Two skills of one name race, and either may win.
    const isShadowed = asked.kind === 'mine' && namesakes.length > 0
    const wanted: Wanted = isShadowed ? { ...asked, kind: 'clean' } : asked
    const isClean = wanted.kind === 'clean'
    const skills = await debug('skill', environment(cli, { wanted, user, database, denied: [] }, skill, true), Skills)
    const outside = skills.filter(({ location }) => location !== BUILT_IN && !isInside(location, skill.workspace))
    const theirs = outside.map(({ name }) => name)
    const isolation = { wanted, user, database, denied: asked.kind === 'clean' ? theirs : [] }

    const [unhidden] = installedSkills(
      [join(home, '.opencode/skills'), join(home, '.opencode/skill')],
      skill.name,
    ).namesakes
    const own = skills.find(({ name, description }) => name === skill.name && description)
    const servers = Object.entries(isClean ? {} : user.mcp).filter(([, { enabled }]) => enabled !== false)
    const mcpServers = [...servers.map(([name]) => name), ...Object.keys(wanted.mcpServers)]
    return {
      lists: unhidden || (own && dirname(own.location) !== skill.folder) ? 'other-copy' : own ? 'staged' : 'none',
      complaint: unhidden
        ? {
            message: `OpenCode cannot be kept from loading your copy at ${unhidden}.`,
            remedy: 'Move it to ~/.config/opencode/skills, where OpenCode finds it too and Skillwalk can hide it.',
          }
        : undefined,
      copies: isShadowed ? others : undefined,
      settings: user,
      mcpServers,
      userSkills:
        asked.kind === 'clean' ? [] : [...theirs, ...(isShadowed ? others.map((each) => basename(each)) : [])],
      notHidden: ['OpenCode’s built-in skill', ...(isClean ? loginPlugins(user) : [])],
      launch: (request) => launch(cli, isolation, mcpServers, request),
    }
  },
  refuse(text, skillName) {
    if (slashCommandOf(text) !== skillName || !text.includes('!`')) return refuseQuit('OpenCode', text)
    return {
      message: 'After a skill’s name, OpenCode would run the part between !` and ` as a shell command.',
      remedy: 'Put a space after the exclamation mark.',
    }
  },
  explicit: (prompt, skillName) => `/${skillName} ${prompt}`,
  keysFor: (text, skillName) => [pasted(slashCommandOf(text) === skillName ? text : asText(text)), '\r'],
}

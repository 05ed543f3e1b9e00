import { dirname, join } from 'node:path'
import { z } from 'zod'
import { NOT_HIDDEN } from '../../../domain/model/agent'
import { parseJson } from '../../../domain/model/json'
import { problem } from '../../../messages/phrase'
import { isInside } from '../../paths'
import type { Agent, Cli, Launch, Request } from '../agent'
import { ask } from '../ask'
import { grantVariables } from '../grants'
import { withMocks } from '../mocked'
import { pasted, refuseQuit, slashCommandOf } from '../prompts'
import { answerFiles, leaveAnswer } from '../question-tool'
import { environment, type Isolation } from './config'
import { databaseWithLogin, userFolders } from './home'
import { profile } from './profile'
import { SessionReader } from './session'
import { foldersBeside, outside, Skills, skillSources } from './skills'
import { loginPlugins } from './view'
import { writtenConfigs } from './written'

/** The user's configuration as OpenCode resolves it, with their organization's. */
const UserConfig = z.looseObject({
  mcp: z.record(z.string(), z.looseObject({ enabled: z.boolean().optional() })).default({}),
})
const NO_SKILLS = { paths: [], urls: [] }

/** A leading space keeps a slash from running a command, and one at the end keeps `@file` from opening a menu. */
const asText = (text: string): string => `${text.replace(/^\//, ' /')}${/@\S*$/.test(text) ? ' ' : ''}`

function launch(cli: Cli, isolation: Isolation, servers: readonly string[], request: Request): Launch {
  const { skill, prompt, mode, mocks } = request
  const wanted = withMocks(isolation.wanted, mocks)
  const { model } = wanted
  const reader = new SessionReader(cli, request, [...servers, ...Object.keys(mocks?.servers ?? {})])
  const args = model ? ['--model', model] : []
  const env = {
    ...environment(cli, { ...isolation, wanted, shell: mocks?.shell }, skill, mode === 'headless'),
    ...grantVariables(request),
    ...(request.hasAnswers && { SKILLWALK_ANSWERS: answerFiles(skill) }),
  }
  const answer: Launch['answer'] = ({ id, answers }) => leaveAnswer(skill, id, answers)
  const common = { env, answer, read: () => reader.read() }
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
  // Not translated: a command.
  howToInstall: 'npm install -g opencode-ai --allow-scripts=opencode-ai',
  skillsFolder: '.agents/skills',
  ruleFile: profile.ruleFile,
  ancestorFiles: ['.opencode', '.agents/skills', '.claude/skills', 'AGENTS.md', 'opencode.json', 'opencode.jsonc'],
  ...{ takesEffort: false, reportsCost: true, hidesInterrupt: false },
  variablesForHome: (folder) => Object.fromEntries(Object.keys(userFolders({})).map((name) => [name, folder])),
  settings: writtenConfigs,

  async prepare(cli, wanted, skill, signal) {
    const debug = <Answer>(what: string, env: Launch['env'], shape: z.ZodType<Answer>): Promise<Answer> =>
      ask(
        cli,
        { args: ['debug', what, '--pure'], env },
        skill,
        signal,
        (stdout) => shape.safeParse(parseJson(stdout)).data,
      )
    const isMine = wanted.kind === 'mine'
    const database = databaseWithLogin(cli.env)
    const envWith = (skills: Isolation['skills']): Launch['env'] =>
      environment(cli, { wanted, database, skills }, skill, true)
    const list = (skills: Isolation['skills']): Promise<Skills> => debug('skill', envWith(skills), Skills)

    // One after the other: two OpenCodes that both find its database new fail to set it up.
    const user = isMine ? await debug('config', envWith(NO_SKILLS), UserConfig) : null
    const sources = isMine ? skillSources(cli.env) : NO_SKILLS
    const all = await list(sources)
    const beside = { ...sources, paths: foldersBeside(all, skill) }
    const skills = beside.paths.length < outside(all, skill).length ? await list(beside) : all

    const own = skills.find(({ name, description }) => name === skill.name && description)
    const servers = Object.entries(user?.mcp ?? {}).filter(([, { enabled }]) => enabled !== false)
    const mcpServers = [...new Set([...servers.map(([name]) => name), ...Object.keys(wanted.mcpServers)])]
    return {
      lists: !own ? 'none' : isInside(own.location, skill.folder) ? 'staged' : 'other-copy',
      alsoLists: (name) =>
        skills.some(
          (each) =>
            each.name === name && each.description && isInside(each.location, join(dirname(skill.folder), name)),
        ),
      settings: user,
      mcpServers,
      userSkills: outside(skills, skill).map(({ name }) => name),
      notHidden: [NOT_HIDDEN['opencode-skill'], ...(isMine ? [] : loginPlugins(cli.env))],
      launch: (request) => launch(cli, { wanted, database, skills: beside }, mcpServers, request),
    }
  },
  refuse(text, skillName) {
    if (slashCommandOf(text) !== skillName || !text.includes('!`')) return refuseQuit('OpenCode', text)
    return problem('opencode.shell-in-prompt')
  },
  explicit: (prompt, skillName) => `/${skillName} ${prompt}`,
  keysFor: (text, skillName) => [pasted(slashCommandOf(text) === skillName ? text : asText(text)), '\r'],
}

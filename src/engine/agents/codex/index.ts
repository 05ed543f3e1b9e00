import { dirname, join } from 'node:path'
import { NOT_HIDDEN } from '../../../domain/model/agent'
import { problem } from '../../../messages/phrase'
import { Refusal, refusal } from '../../../messages/problem'
import type { Agent, Cli, Launch, Request, Wanted } from '../agent'
import { filesOf } from '../channels'
import { noLogin } from '../failures'
import { grantVariables } from '../grants'
import { pasted, refuseQuit } from '../prompts'
import { DOWN, keysForOption } from '../question-tool'
import { folderOf, isSamePath } from '../spelling'
import { askServer } from './app-server'
import { CONFIG_FILE, layered, readConfig, tableAt, writeConfig, type Config } from './config'
import { borrowHome, emptyIndex, keptInOwnHome, makeHome, userHome, type Home } from './home'
import { Hooks, tapsAfter } from './hooks'
import { chooseServers, chooseSkills, isolation, remembered } from './isolation'
import { lacksLogin } from './login'
import { besideMocks, mockShell, unaliased } from './mocks'
import { isReadOnly, permissions } from './permissions'
import { profile } from './profile'
import { SessionReader } from './session'
import { refuseWithoutSandbox } from './shell'

/** A leading space keeps `!` from running a shell command, and `/` one of Codex's own. */
const asText = (text: string): string => text.replace(/^(?=[!/])/, ' ')

function choices({ effort }: Wanted, { mode, skill, sendsDescriptions, hasAnswers }: Request): Config {
  const features = {
    ...(sendsDescriptions && { omit_skill_descriptions: false }),
    // Its model could otherwise ask only in plan mode.
    ...(hasAnswers && { default_mode_request_user_input: true }),
  }
  return {
    ...(effort && { model_reasoning_effort: effort }),
    ...((sendsDescriptions || hasAnswers) && { features }),
    ...(mode === 'live' && {
      tui: { show_tooltips: false },
      projects: { [skill.workspace]: { trust_level: 'trusted' } },
    }),
  }
}

function triesWebSocket(theirs: Config): boolean {
  const name = typeof theirs.model_provider === 'string' ? theirs.model_provider : 'openai'
  return name === 'openai' || tableAt(tableAt(theirs, 'model_providers'), name).supports_websockets === true
}

function launch(env: Cli['env'], wanted: Wanted, home: Home, reader: SessionReader, request: Request): Launch {
  const args = ['--profile', home.profile, ...(wanted.model ? ['--model', wanted.model] : [])]
  const common = {
    env: { ...env, ...grantVariables(request), CODEX_HOME: home.folder, SKILLWALK_HOOKS: filesOf(request.skill).hooks },
    read: () => reader.read(),
  }
  // With its daemon, Codex would outlive the terminal.
  if (request.mode === 'live')
    return { ...common, args: ['--no-daemon', '--no-alt-screen', ...args, '--', asText(request.prompt)] }
  const headless = ['exec', '--json', '--skip-git-repo-check', ...args]
  const resume: Launch['resume'] = (input) => ({ args: [...headless, 'resume', reader.thread ?? '', '-'], input })
  return { ...common, args: [...headless, '-'], input: request.prompt, conclude: () => reader.conclude(), resume }
}

export const agent: Omit<Agent, 'id'> = {
  command: 'codex',
  // Not translated: a command.
  howToInstall: 'npm install -g @openai/codex',
  skillsFolder: '.agents/skills',
  ruleFile: profile.ruleFile,
  ancestorFiles: [],
  ...{ takesEffort: true, reportsCost: false, hidesInterrupt: false },
  // Enter, Esc, Ctrl+C, or the number or letter of a choice.
  // eslint-disable-next-line no-control-regex
  answerKeys: /^[\r\x1b\x03123ynpadc]$/,

  async prepare(cli, wanted, skill, signal) {
    const isClean = wanted.kind === 'clean'
    const file = readConfig(userHome(cli))
    const asked = makeHome(cli, wanted, skill, file)
    // Its server takes no profile.
    writeConfig(asked.folder, CONFIG_FILE, layered(file, isolation(file, wanted), asked.stores, tapsAfter(file)))
    const answers = await askServer(cli, { args: [], env: { ...cli.env, CODEX_HOME: asked.folder } }, skill, signal)
    if (!wanted.hasNoTools)
      refuseWithoutSandbox(answers.initialize.platformOs, answers['windowsSandbox/readiness']?.status)
    const [{ skills, errors }] = answers['skills/list'].data
    // With what the machine's own files add to the user's.
    const { config: theirs } = answers['config/read']
    if (wanted.mocked?.hasCommands && isReadOnly(theirs)) throw refusal('mock.codex-read-only')
    const hasNoKey = lacksLogin(cli, theirs)
    // It would sit at its sign-in screen.
    if (hasNoKey && wanted.isLive) throw new Refusal(noLogin(cli))
    // A login in the system's keyring is filed under the path of its home.
    const index = asked.hasLogin && theirs.cli_auth_credentials_store === 'file' ? null : emptyIndex(skill)
    const hooks = new Hooks(answers, { asked: asked.folder, theirs: userHome(cli) }, isClean)
    const offered = chooseSkills(skills, skill, isClean)
    const isStaged = ({ path }: { path: string }): boolean => isSamePath(skill.folder, folderOf(path))
    const error = errors.find(isStaged)
    const own = [
      ...(index ? keptInOwnHome(cli) : []),
      ...(theirs.model_instructions_file ? [NOT_HIDDEN['instructions-file']] : []),
      ...(hooks.hasManaged ? [NOT_HIDDEN['managed-hooks']] : []),
    ]
    return {
      lists: skills.some(isStaged) ? 'staged' : 'none',
      // One of its own skills is hidden only while its namesake is tested.
      alsoLists: (name) =>
        skills.some(({ path }) => isSamePath(join(dirname(skill.folder), name), folderOf(path))) &&
        !skills.some(
          (each) => each.scope === 'system' && [name, skill.name].includes(each.name.split(':').at(-1) ?? ''),
        ),
      complaint: error && problem('codex.cannot-load', { skill: skill.name, said: error.message }),
      // These say where a login is kept, and their `file` or `auto` would be masked as a credential.
      settings: { ...theirs, cli_auth_credentials_store: null, mcp_oauth_credentials_store: null },
      mcpServers: chooseServers(theirs, wanted).names,
      userSkills: offered.userSkills,
      notHidden: [
        NOT_HIDDEN['codex-skills'],
        ...(isClean ? own : []),
        ...(isReadOnly(theirs) ? [NOT_HIDDEN['read-only']] : []),
      ],
      launch(request) {
        const { mode, skill: place } = request
        if (mode === 'live' && !hooks.canTap) throw refusal('codex.hooks-off')
        const mocked = besideMocks({ file, theirs }, wanted, request.mocks, !index)
        const servers = chooseServers(mocked.theirs, mocked.wanted)
        const home = index ? borrowHome(cli, place, index) : makeHome(cli, wanted, place, mocked.file)
        const guards = permissions(theirs, wanted, request)
        const config = layered(
          isolation(file, wanted),
          isClean ? {} : remembered(file, userHome(cli)),
          guards,
          mockShell(request.mocks, layered(theirs, guards), guards),
          offered.configFor(place.workspace),
          servers.config,
          mocked.off,
          hooks.configFor(home, mode === 'live'),
          home.stores,
          choices(wanted, request),
        )
        writeConfig(home.folder, `${home.profile}.${CONFIG_FILE}`, config)
        const habits = { triesWebSocket: triesWebSocket(theirs), mayHoldStop: hooks.mayHoldStop }
        const reader = new SessionReader({ ...cli, hasNoKey }, request, home.folder, habits)
        return unaliased(launch({ ...cli.env, ...servers.env }, wanted, home, reader, request), mocked.aliased)
      },
    }
  },
  refuse: (text) => refuseQuit('Codex', text),
  explicit: (prompt, skillName) => `$${skillName} ${prompt}`,
  // Other words go into the notes of its last option, "None of the above".
  keysForAnswers: (questions, answers) =>
    questions.flatMap((question, index) => {
      const answer = answers[index] ?? ''
      return keysForOption(question, answer) ?? [...question.options.map(() => DOWN), '\t', pasted(answer), '\r']
    }),
  keysFor: (text) => [pasted(asText(text)), '\r'],
}

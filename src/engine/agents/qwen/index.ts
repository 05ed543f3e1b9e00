import { basename, dirname, join } from 'node:path'
import { AGENT_NAMES, builtInSkillsOf } from '../../../domain/model/agent'
import type { AskedQuestion } from '../../../domain/model/evidence'
import { parseSkillText } from '../../skills/front-matter'
import type { Agent, Cli, Launch, Request, Wanted } from '../agent'
import { grantVariables } from '../grants'
import { mockVariables, withMocks } from '../mocked'
import { pasted, refuseCommand } from '../prompts'
import { DOWN, keysForOption } from '../question-tool'
import { folderOf, isSamePath } from '../spelling'
import { makeHome, tokenKeeper } from './home'
import { list, type Listed, type Listing } from './listing'
import { profile } from './profile'
import { requireReady } from './readiness'
import { requestsFolder } from './requests'
import { SessionReader } from './session'
import { TOOL_NAMES } from './tools'
import { loadedVariables, systemSettings, userSettings } from './user'

const [LEFT, RIGHT] = ['\x1b[D', '\x1b[C']
/** It moves on a moment after an answer. */
const PAUSE = ''

const isUsers = ({ level }: Listed): boolean => level === 'user' || level === 'extension'

/** An extension's skill is listed as `extension:name`. */
const isNamesake = (listed: Listed, name: string): boolean =>
  isUsers(listed) && [listed.name.split(':').at(-1), basename(folderOf(listed.installedPath))].includes(name)

const modelArgs = ({ model }: Wanted): string[] => (model ? [`--model=${model}`] : [])

function serversOf({ env }: Cli, wanted: Wanted, listing: Listing): string[] {
  const { mcpServers, mcp } = userSettings(env)
  const theirs = wanted.kind === 'mine' ? [...Object.keys(mcpServers), ...listing.servers] : []
  const all = [...theirs, ...Object.keys(systemSettings(env).mcpServers)].filter((name) => !mcp.excluded.includes(name))
  return [...new Set([...all, ...Object.keys(wanted.mcpServers)])]
}

function launch(cli: Cli, asked: Wanted, listing: Listing, request: Request): Launch {
  const { skill, prompt, mode, mocks, guarded } = request
  const wanted = withMocks(asked, mocks)
  const isMine = wanted.kind === 'mine'
  const namesakes = listing.skills.filter((each) => isNamesake(each, skill.name)).map(({ name }) => name)
  const env = {
    ...makeHome(cli.env, { ...wanted, mode, mocks, guarded, namesakes }, skill),
    ...mockVariables(mocks),
    ...grantVariables(request, TOOL_NAMES),
  }
  const hasOtherHooks =
    isMine || parseSkillText(skill.content).fields.has('hooks') || 'Stop' in systemSettings(cli.env).hooks
  const reader = new SessionReader(cli, request, serversOf(cli, wanted, listing), hasOtherHooks)
  const keepTokens = isMine ? tokenKeeper(cli.env, skill) : undefined
  const common = { env, read: () => (keepTokens?.(), reader.read()) }
  // In its own default mode, a model would decide in the tester's place whether a skill may load.
  const args = [
    ...['--approval-mode=default', ...modelArgs(wanted)],
    ...['--openai-logging', `--openai-logging-dir=${requestsFolder(skill)}`],
  ]
  if (mode === 'live') return { ...common, args: [...args, `--prompt-interactive=${prompt}`] }
  const headless = [...args, '--output-format=stream-json', ...(wanted.hasNoTools ? ['--max-tool-calls=0'] : [])]
  return {
    ...common,
    args: headless,
    input: prompt,
    // Its home holds no other conversation.
    resume: (input) => ({ args: [...headless, '--continue'], input }),
    conclude: (exitCode) => reader.conclude(exitCode),
  }
}

/** Below the options comes a line to type in. Its Enter skips the next question, so that is found again from the first. */
function keysForAnswer(question: AskedQuestion, answer: string, index: number, count: number): string[] {
  const toNext =
    index < count - 1 ? [...Array<string>(index + 2).fill(LEFT), ...Array<string>(index + 1).fill(RIGHT)] : []
  const typed = [...question.options.map(() => DOWN), pasted(answer), '\r', PAUSE, ...toNext]
  return [...(keysForOption(question, answer) ?? typed), PAUSE]
}

export const agent: Omit<Agent, 'id'> = {
  command: 'qwen',
  // Not translated: a command.
  howToInstall: 'npm install -g @qwen-code/qwen-code',
  skillsFolder: '.qwen/skills',
  ruleFile: profile.ruleFile,
  ancestorFiles: [profile.ruleFile, 'AGENTS.md'],
  ...{ takesEffort: true, reportsCost: false, hidesInterrupt: true },
  settings: (env) => [userSettings(env), loadedVariables(env)],

  async prepare(cli, wanted, skill, signal) {
    requireReady(cli, wanted)
    const env = makeHome(cli.env, { ...wanted, mode: 'headless', isListing: true }, skill)
    const listing = await list(cli, { args: modelArgs(wanted), env, triesLogin: wanted.isLive === true }, skill, signal)
    const offered = listing.skills.filter(({ modelInvocable }) => modelInvocable)
    const isStaged = (name: string): boolean =>
      offered.some(
        (each) => each.name === name && isSamePath(join(dirname(skill.folder), name), folderOf(each.installedPath)),
      )
    return {
      lists: isStaged(skill.name) ? 'staged' : offered.some(({ name }) => name === skill.name) ? 'other-copy' : 'none',
      alsoLists: isStaged,
      mcpServers: serversOf(cli, wanted, listing),
      userSkills: offered.filter((each) => isUsers(each) && !isNamesake(each, skill.name)).map(({ name }) => name),
      notHidden: [builtInSkillsOf('qwen')],
      launch: (request) => launch(cli, wanted, listing, request),
    }
  },
  refuse: (text, skillName) => refuseCommand(AGENT_NAMES.qwen, text, skillName),
  explicit: (prompt, skillName) => `/${skillName} ${prompt}`,
  keysForAnswers: (questions, answers) => [
    ...questions.flatMap((question, index) => keysForAnswer(question, answers[index] ?? '', index, questions.length)),
    // Several answers are shown once more, to be confirmed.
    ...(questions.length > 1 ? ['\r'] : []),
  ],
  keysFor: (text) => [pasted(text), '\r'],
}

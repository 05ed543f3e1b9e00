import { builtInSkillsOf } from '../../../domain/model/agent'
import type { AskedQuestion } from '../../../domain/model/evidence'
import { slashed } from '../../paths'
import type { Agent, Cli, Launch, Request, Wanted } from '../agent'
import { mockVariables, withMocks } from '../mocked'
import { pasted, slashCommandOf } from '../prompts'
import { DOWN, keysForOption } from '../question-tool'
import { capabilities, failedServers, requireKey } from './doctor'
import { makeHome, variablesForHome } from './home'
import { Inventory } from './inventory'
import { withMockShell } from './mocks'
import { permissionsFor } from './permissions'
import { profile } from './profile'
import { SessionReader } from './session'
import { hasToolHooks, userConfig } from './settings'
import { prepareStatusCheck } from './status'
import { marked } from './tap'

const SKILLS = '.agents/skills'

function keysFor(text: string, skillName: string): string[] {
  return [pasted(slashCommandOf(text) === skillName ? text.trim() : marked(text)), '\r']
}

/** Below the options is one that opens a line to type in. */
function keysForAnswer(question: AskedQuestion, answer: string): string[] {
  return keysForOption(question, answer) ?? [...question.options.map(() => DOWN), '\r', pasted(answer), '\r']
}

function launch(cli: Cli, chosen: Wanted, inventory: Inventory, request: Request): Launch {
  const { skill, prompt, mode, mocks } = request
  const wanted = { ...withMocks(chosen, mocks), isLive: mode === 'live' }
  const { model, effort } = wanted
  const user = userConfig(cli.env)
  const { args: allowing, ...rules } = permissionsFor(user, cli.env, wanted, request)
  // Left to itself, it would take any repository above the workspace for its project.
  const args = [
    `--dir=${skill.workspace}`,
    ...allowing,
    ...(model ? [`--model=${model}`] : []),
    ...(effort ? [`--effort=${effort}`] : []),
  ]
  const env = {
    ...makeHome(cli.env, withMockShell({ ...user, ...rules }, cli.env, mocks), wanted, skill),
    ...mockVariables(mocks),
    ...prepareStatusCheck(cli, user, wanted, skill),
    SKILLWALK_NO_TOOLS: wanted.hasNoTools ? '1' : '',
  }
  inventory.give(skill)
  // A later version may have mended that.
  const hangsInSubagents = wanted.kind === 'mine' && cli.version === profile.version && hasToolHooks(cli.env)
  const session = { model: model ?? user.default_model ?? null, effort }
  const reader = new SessionReader(cli, request, session, hangsInSubagents)
  const common = { env, read: () => (inventory.keep(skill), reader.read()) }
  if (mode === 'live') return { ...common, args, opening: { keys: keysFor(prompt, skill.name) } }
  const headless = ['run', '--output-format=stream-json', ...args]
  return {
    ...{ ...common, args: headless, input: marked(prompt) },
    // Its home holds no other conversation.
    resume: (text) => ({ args: [...headless, '--continue'], input: marked(text) }),
    conclude: (exitCode) => reader.conclude(exitCode),
  }
}

export const agent: Omit<Agent, 'id'> = {
  command: 'reasonix',
  // Not translated: a command.
  howToInstall: 'npm install -g reasonix',
  skillsFolder: SKILLS,
  ruleFile: profile.ruleFile,
  ancestorFiles: [],
  ...{ takesEffort: true, reportsCost: true, hidesInterrupt: false },
  variablesForHome,
  settings: (env) => userConfig(env),

  async prepare(cli, wanted, skill, signal) {
    const asking = { cli, wanted, skill, signal }
    if (wanted.isLive) await requireKey(asking)
    const { skills, servers } = await capabilities(asking)
    const pathOf = (name: string): string | undefined => skills.find((each) => each.name === name)?.path
    const isStaged = (name: string): boolean => slashed(pathOf(name) ?? '').startsWith(`<workspace>/${SKILLS}/${name}/`)
    const inventory = new Inventory()
    return {
      lists: isStaged(skill.name) ? 'staged' : pathOf(skill.name) ? 'other-copy' : 'none',
      alsoLists: isStaged,
      mcpServers: servers,
      failedServers: await failedServers(asking),
      userSkills: skills.filter(({ scope }) => scope !== 'builtin' && scope !== 'project').map(({ name }) => name),
      notHidden: [builtInSkillsOf('reasonix')],
      launch: (request) => launch(cli, wanted, inventory, request),
    }
  },
  // Every prompt is marked as text.
  refuse: () => null,
  // Headless it has no way to force a skill, so the model is asked.
  // Not translated: a prompt for the model.
  explicit: (prompt, skillName) => `Run the skill named ${skillName}, and use it for this: ${prompt}`,
  keysForAnswers: (questions, answers) => [
    ...questions.flatMap((question, index) => keysForAnswer(question, answers[index] ?? '')),
    // Several answers are shown once more, to be confirmed.
    ...(questions.length > 1 ? ['\r'] : []),
  ],
  keysFor,
}

import { dirname, join } from 'node:path'
import { AGENT_NAMES, builtInSkillsOf } from '../../../domain/model/agent'
import { problem } from '../../../messages/phrase'
import { isInside } from '../../paths'
import type { Agent, Cli, Launch, Request, Wanted } from '../agent'
import { mockVariables, withMocks } from '../mocked'
import { pasted, refuseQuit } from '../prompts'
import { isSamePath } from '../spelling'
import { makeHome, refuseWithoutHooks, serversFor, settingsToMask, userFiles } from './home'
import { skillsFound } from './listing'
import { lacksKey, requireLogin } from './login'
import { hookVariables, permissionFlags } from './permissions'
import { profile } from './profile'
import { asText } from './prompts'
import { keysForAnswer } from './questions'
import { SessionReader } from './session'

/** With a name it makes no request for one. */
const NAMED = '--name=Skillwalk'

function launch(cli: Cli, chosen: Wanted, request: Request): Launch {
  const { skill, prompt, mode, mocks } = request
  const wanted = withMocks(chosen, mocks)
  const reader = new SessionReader({ ...cli, hasNoKey: lacksKey(cli.env) }, request)
  const args = [
    ...permissionFlags(wanted, request),
    ...(wanted.model ? [`--model=${wanted.model}`] : []),
    ...(wanted.effort ? [`--reasoning-effort=${wanted.effort}`] : []),
    // They act on the user's GitHub account.
    ...(wanted.kind === 'clean' ? ['--disable-builtin-mcps'] : []),
    ...(mocks?.shell ? ['--bash-env=on'] : []),
    ...['--no-remote-export', '--log-level=warning'],
  ]
  const env = { ...makeHome(cli, wanted, skill, mode === 'live'), ...hookVariables(request), ...mockVariables(mocks) }
  const common = { env, read: () => reader.read() }
  if (mode === 'live') return { ...common, args: [...args, NAMED, `--interactive=${asText(prompt, skill.name)}`] }
  const headless = [...args, '--output-format=json']
  return {
    ...{ ...common, args: [...headless, NAMED], input: prompt },
    resume: (input) => ({ args: [...headless, `--resume=${reader.sessionId}`], input }),
    conclude: (exitCode) => reader.conclude(exitCode),
  }
}

export const agent: Omit<Agent, 'id'> = {
  command: 'copilot',
  // Not translated: a command.
  howToInstall: 'npm install -g @github/copilot',
  skillsFolder: '.agents/skills',
  ruleFile: profile.ruleFile,
  ancestorFiles: [
    ...['.github/skills', '.agents/skills', '.claude/skills', '.github/agents', '.mcp.json'],
    ...[profile.ruleFile, 'AGENTS.md', 'CLAUDE.md', 'GEMINI.md'],
  ],
  ...{ takesEffort: true, reportsCost: false, hidesInterrupt: false },
  settings: settingsToMask,

  async prepare(cli, wanted, skill, signal) {
    const user = userFiles(cli.env)
    refuseWithoutHooks(user, wanted)
    if (wanted.isLive) requireLogin(cli, user)
    const { skills, refusal: said } = await skillsFound(cli, makeHome(cli, wanted, skill, false), skill, signal)
    const isStaged = (name: string, folder: string): boolean =>
      skills.some((each) => each.name === name && isSamePath(folder, each.path))
    const hasNamesake = skills.some(({ name }) => name === skill.name)
    return {
      lists: isStaged(skill.name, skill.folder) ? 'staged' : hasNamesake ? 'other-copy' : 'none',
      alsoLists: (name) => isStaged(name, join(dirname(skill.folder), name)),
      complaint: said ? problem('copilot.cannot-load', { skill: skill.name, said }) : undefined,
      mcpServers: Object.keys(serversFor(user, wanted)),
      userSkills: skills
        .filter(({ source, path }) => source !== 'builtin' && !isInside(path, skill.workspace))
        .map(({ name }) => name),
      notHidden: [builtInSkillsOf('copilot')],
      launch: (request) => launch(cli, wanted, request),
    }
  },
  refuse: (text) => refuseQuit(AGENT_NAMES.copilot, text),
  // Its terminal loads a skill that is named so. Headless, nothing does, and the model is left to.
  // Not translated: a prompt for the model.
  explicit: (prompt, skillName) => `Use the /${skillName} skill for this: ${prompt}`,
  keysForAnswers: (questions, answers) =>
    questions.flatMap((question, index) => keysForAnswer(question, answers[index] ?? '')),
  keysFor: (text, skillName) => [pasted(asText(text, skillName)), '\r'],
}

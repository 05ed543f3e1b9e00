import { isAbsolute, normalize } from 'node:path'
import type { CustomAgent } from '../../domain/model/plan'
import { Refusal } from '../../messages/problem'
import type { Environment } from '../process/environment'
import { findProgram, isProgram } from '../process/programs'
import type { Agent, Cli } from './agent'
import { pasted } from './prompts'

const PLACEHOLDER = '{prompt}'

export function customCli({ command: [program = ''] }: CustomAgent, env: Environment): Cli {
  const path = isAbsolute(program) && isProgram(program) ? program : findProgram(program, env)
  if (path) return { name: program, path, version: '', env }
  throw new Refusal({
    message: `The custom agent’s program, \`${program}\`, was not found.`,
    remedy: 'Give its full path.',
  })
}

/** Any command. Skillwalk stages the skill and starts it, and sees nothing of what it does. */
export function customAgent({ command: [program = '', ...args], skillsFolder }: CustomAgent): Agent {
  if (isAbsolute(skillsFolder) || /^(\.\.|~)([/\\]|$)/.test(normalize(skillsFolder))) {
    throw new Refusal({
      message: `${skillsFolder} is not inside the workspace.`,
      remedy: 'Give a folder such as `.agents/skills`.',
    })
  }
  if (args.some((arg) => arg.includes(PLACEHOLDER) && !/^(--[\w-]+=)?\{prompt\}$/.test(arg))) {
    const remedy = 'Write `{prompt}` as an argument of its own, or as `--option={prompt}`.'
    throw new Refusal({ message: 'A prompt inside a longer argument could be run as code.', remedy })
  }
  return {
    ...{ id: 'custom', command: program, howToInstall: '', skillsFolder, ruleFile: 'AGENTS.md', ancestorFiles: [] },
    ...{ takesEffort: false, reportsCost: false, hidesInterrupt: false },
    prepare: ({ env }) =>
      Promise.resolve({
        ...{ lists: 'staged', mcpServers: [], userSkills: [], notHidden: ['whatever the command itself loads'] },
        launch: ({ prompt }) => ({
          // The space keeps a leading dash from making an option of it.
          args: args.map((arg) => arg.replace(PLACEHOLDER, () => prompt.replace(/^-/, ' -'))),
          env,
          read: () => ({ observations: [], raw: '', session: null }),
        }),
      }),
    refuse: () => null,
    explicit: (prompt, name) => `Use the skill named ${name}. ${prompt}`,
    keysFor: (text) => [pasted(text), '\r'],
  }
}

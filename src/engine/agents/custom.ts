import { isAbsolute, normalize } from 'node:path'
import { NOT_HIDDEN } from '../../domain/model/agent'
import type { CustomAgent } from '../../domain/model/plan'
import { refusal } from '../../messages/problem'
import type { Environment } from '../process/environment'
import { findProgram, isProgram } from '../process/programs'
import type { Agent, Cli } from './agent'
import { pasted } from './prompts'

const PLACEHOLDER = '{prompt}'

export function customCli({ command: [program = ''] }: CustomAgent, env: Environment): Cli {
  const path = isAbsolute(program) && isProgram(program) ? program : findProgram(program, env)
  if (path) return { name: program, path, version: '', env }
  throw refusal('custom-agent.not-found', { program })
}

/** Any command. Skillwalk stages the skill and starts it, and sees nothing of what it does. */
export function customAgent({ command: [program = '', ...args], skillsFolder }: CustomAgent): Agent {
  if (isAbsolute(skillsFolder) || /^(\.\.|~)([/\\]|$)/.test(normalize(skillsFolder))) {
    throw refusal('custom-agent.folder-outside', { folder: skillsFolder })
  }
  if (args.some((arg) => arg.includes(PLACEHOLDER) && !/^(--[\w-]+=)?\{prompt\}$/.test(arg))) {
    throw refusal('custom-agent.unsafe-prompt', { placeholder: PLACEHOLDER })
  }
  return {
    ...{ id: 'custom', command: program, howToInstall: '', skillsFolder, ruleFile: 'AGENTS.md', ancestorFiles: [] },
    ...{ takesEffort: false, reportsCost: false, hidesInterrupt: false },
    prepare: ({ env }) =>
      Promise.resolve({
        ...{ lists: 'staged', mcpServers: [], userSkills: [], notHidden: [NOT_HIDDEN.custom] },
        launch({ prompt, mocks }) {
          if (mocks) throw refusal('mock.no-custom-agent')
          return {
            // The space keeps a leading dash from making an option of it.
            args: args.map((arg) => arg.replace(PLACEHOLDER, () => prompt.replace(/^-/, ' -'))),
            env,
            read: () => ({ observations: [], raw: '', session: null }),
          }
        },
      }),
    refuse: () => null,
    // Not translated: a prompt for the model.
    explicit: (prompt, name) => `Use the skill named ${name}. ${prompt}`,
    keysFor: (text) => [pasted(text), '\r'],
  }
}

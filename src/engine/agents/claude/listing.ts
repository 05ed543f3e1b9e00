import { z } from 'zod'
import { Refusal, type Problem } from '../../../domain/problem'
import { clip, oneLine } from '../../../domain/words'
import type { Cli, Listing, StagedSkill } from '../agent'
import { execute } from '../../execute'
import { isolate } from './isolation'
import { parseJson } from '../../json'

const SECONDS = 30
const HEADLESS = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
const INITIALIZE = { type: 'control_request', request_id: '1', request: { subtype: 'initialize' } }

const Command = z.object({ name: z.string(), source: z.string().optional(), builtin: z.boolean().optional() })
const Answer = z.object({ response: z.object({ response: z.object({ commands: z.array(Command) }) }) })

function refusal(text: string, skillName: string): Problem | null {
  if (/^(exit|quit|:w?q!?)$/i.test(text.trim())) {
    return {
      message: `Claude Code would take “${text.trim()}” as the command to quit, and the model would never see it.`,
      remedy: 'Add a word to it.',
    }
  }
  const command = /^\s*\/([\w:-]+)(?=\s|$)/.exec(text)?.[1]
  if (command === undefined || command === skillName) return null
  return {
    message: `Claude Code would take /${command} as one of its own commands, and the model would never see it.`,
    remedy: 'Reword it so that it does not begin with a slash.',
  }
}

export async function listSkills(cli: Cli, skill: StagedSkill, signal: AbortSignal): Promise<Listing> {
  const { args, env } = isolate(cli, skill)
  const result = await execute(cli.path, [...HEADLESS, ...args], {
    ...{ cwd: skill.workspace, env, extendEnv: false, input: `${JSON.stringify(INITIALIZE)}\n` },
    ...{ timeout: SECONDS * 1000, cancelSignal: signal, killDescendants: true },
  })
  signal.throwIfAborted()
  const [commands] = result.stdout
    .split('\n')
    .flatMap((line) => Answer.safeParse(parseJson(line)).data ?? [])
    .map((answer) => answer.response.response.commands)
  if (!commands) {
    const cause = result.timedOut ? `no answer in ${SECONDS} seconds` : result.stderr || `exit code ${result.exitCode}`
    throw new Refusal(
      `Claude Code ${cli.version} did not list its skills: ${clip(oneLine(cause), 300)}`,
      'Check that `claude` starts in a terminal, and update it if it is old.',
    )
  }

  const isStaged = ({ name, source }: z.infer<typeof Command>): boolean => name === skill.name && source === 'project'
  if (!commands.some(isStaged) && !/^user-invocable:\s*false/m.test(skill.content)) {
    if (commands.some(({ name, builtin }) => builtin && name === skill.name)) {
      throw new Refusal(
        `Claude Code has a ${skill.name} of its own, and lists that in place of this one.`,
        'Give the skill another `name`.',
      )
    }
    throw new Refusal(
      `Claude Code does not list ${skill.name}, so no case could load it.`,
      'Correct any error under Checks, and make sure that no managed setting turns project skills off.',
    )
  }
  const others = commands.filter((command) => !command.builtin && !isStaged(command)).map(({ name }) => name)
  return {
    setup: { kind: 'clean', notHidden: ['Claude Code’s bundled skills', ...others] },
    refuse: (text) => refusal(text, skill.name),
  }
}

// One attempt's mocks while its agent runs, and what they add to its evidence.
import { basename, dirname, isAbsolute, join } from 'node:path'
import { executedPrograms } from '../../domain/judge/executed'
import type { Case } from '../../domain/model/case'
import type { Observation } from '../../domain/model/evidence'
import { mockedCommands, mockedServers, type MockCall } from '../../domain/model/mocks'
import { refusal } from '../../messages/problem'
import type { Launch, StagedSkill } from '../agents/agent'
import type { Mocks } from '../agents/mocked'
import { originalFile } from '../attempts/originals'
import { OPENERS } from '../attempts/turns'
import { readText } from '../files/text'
import { spelt, type Environment } from '../process/environment'
import type { Db } from '../store/database'
import { loadBlob } from '../store/revisions'
import { answererOf, type Answerer } from './answers'
import { startCommands, UNREACHED } from './commands'
import { mocksIn } from './mock-set'
import { Played } from './played'

/** A script may run long after its call, or never end. */
const HELD_MS = 1000

export interface RunningMocks extends Mocks {
  /** The same launch, with the calls among its observations. */
  around(launch: Launch): Launch
  close(): void
}

/** A proxy could not reach this machine's loopback. */
function withoutProxy(env: Environment): Environment {
  const hosts = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',')
  return hosts.startsWith('*,') ? env : { ...env, NO_PROXY: hosts, [spelt('no_proxy')]: hosts }
}

/** The commands that ran and did not get their mock's answer: by the real program's path, or with the engine out of reach. */
function bypassed(commands: readonly string[], bin: string, command: string, output: string): MockCall[] {
  const byPath = executedPrograms(command).filter((path) => isAbsolute(path) && dirname(path) !== bin)
  return commands
    .filter((name) => output.includes(`${name}: ${UNREACHED}`) || byPath.some((path) => basename(path) === name))
    .map((name) => ({ name, input: '', answer: 'bypassed', selectedBy: [] }))
}

/** Null for a case with none. They come from the store, so a resumed run gets those that its cases pin. Throws a Refusal. */
export async function startMocks(
  db: Db,
  folder: string,
  each: Case,
  skill: StagedSkill,
  env: Environment,
): Promise<RunningMocks | null> {
  if (!each.mocks) return null
  const { files, fault } = each.mocks
  if (fault) throw refusal('mock.unusable', { fault })
  const contents = new Map(
    files.map(({ name, from, hash }) => {
      const stored = loadBlob(db, hash)
      if (!stored) throw refusal('case-fixture.not-stored', { name })
      return [hash, originalFile(db, join(folder, from), hash, stored)]
    }),
  )
  const mocks = mocksIn(files, ({ from, hash }) => readText(from, contents.get(hash)))
  const waiting: Observation[] = []
  let waitingSince = 0
  function record(call: MockCall): void {
    if (waiting.push({ type: 'mock-called', ...call }) === 1) waitingSince = performance.now()
  }
  const answerer = answererOf(mocks, each.expectations, record)
  const played = new Played(skill)
  const answer: Answerer = (name, ...call) => {
    const said = answerer(name, ...call)
    played.note(name, said)
    return said
  }
  const [servers, commands] = [mockedServers(each), mockedCommands(each)]
  const served = servers.length > 0 ? await (await import('./servers')).startServers(servers, mocks, answer) : null
  const shell = commands.length > 0 ? startCommands(commands, skill.scratch, env, answer) : null

  const commandsById = new Map<string, string>()
  let isOpen = true
  /** A mock hears of a call before the agent has written it down, so the call waits for the result of its step. */
  function among(observations: readonly Observation[]): Observation[] {
    const all = observations.flatMap((seen): Observation[] => {
      const observation = played.corrected(seen)
      if (OPENERS.includes(observation.type)) isOpen = true
      if (observation.type === 'tool-call' && (observation.command || observation.tool.startsWith('mcp__')))
        commandsById.set(observation.id, observation.command ?? '')
      if (shell && observation.type === 'tool-result') {
        const ran = observation.status === 'denied' ? '' : (commandsById.get(observation.id) ?? '')
        bypassed(commands, shell.bin, ran, observation.output).forEach(record)
      }
      const isDue = observation.type === 'tool-result' && commandsById.has(observation.id)
      if (isOpen && (isDue || observation.type === 'reply')) return [...waiting.splice(0), observation]
      if (!isOpen || observation.type !== 'turn-ended') return [observation]
      isOpen = false
      const unlisted = observation.failure ? [] : [...(served?.unlisted ?? [])]
      const hidden = unlisted.length > 0 ? [{ type: 'servers-hidden', servers: unlisted } as const] : []
      return [...waiting.splice(0), ...hidden, observation]
    })
    return isOpen && performance.now() - waitingSince > HELD_MS ? [...all, ...waiting.splice(0)] : all
  }

  return {
    ...{ servers: served?.servers ?? {}, shell },
    close: () => [served, shell].forEach((one) => one?.close()),
    around: (launch) => ({
      ...launch,
      env: served ? withoutProxy(launch.env) : launch.env,
      read() {
        const output = launch.read()
        return { ...output, observations: among(output.observations) }
      },
      conclude: (exitCode) => among(launch.conclude?.(exitCode) ?? []),
    }),
  }
}

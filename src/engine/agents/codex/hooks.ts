// Codex runs a hook only if it is trusted: by its hash, under a key that begins with the path of its file.
import { join, toNamespacedPath } from 'node:path'
import { TAP } from '../channels'
import { folderOf, isSamePath } from '../spelling'
import type { Answers } from './app-server'
import { CONFIG_FILE, mapValues, tableAt, type Config } from './config'
import type { Home } from './home'

type Hook = Answers['hooks/list']['data'][0]['hooks'][number]

const TAPS = { SessionStart: TAP, PermissionRequest: TAP, Stop: TAP }
const KEY = /^(.*)(:\w+):\d+:\d+$/

const isOurs = ({ command }: Hook): boolean => command === TAP[0]?.hooks[0]?.command
const fileOf = (key: string): string => KEY.exec(key)?.[1] ?? ''

/** Ours after the user's, so that Codex gives the hashes of both and the keys of theirs stay as they are. */
export function tapsAfter(theirs: Config): Config {
  const hooks = tableAt(theirs, 'hooks')
  return { hooks: mapValues(TAPS, (tap, event) => [hooks[event] ?? [], tap].flat()) }
}

/** The hooks that Codex has listed for one home, carried over to each attempt's. */
export class Hooks {
  private readonly ours: readonly Hook[]
  /** By what follows the home's folder in their keys. */
  private readonly states: readonly (readonly [string, unknown])[]
  readonly hasManaged: boolean
  /** A hook of the user's may send the model back to work, or be slow. */
  readonly mayHoldStop: boolean

  constructor(answers: Answers, folders: Record<'asked' | 'theirs', string>, isClean: boolean) {
    const [{ hooks }] = answers['hooks/list'].data
    const inHome = (folder: string, states: readonly (readonly [string, unknown])[]): [string, unknown][] =>
      states
        .filter(([key]) => isSamePath(folder, folderOf(fileOf(key))))
        .map(([key, state]) => [key.slice(folderOf(fileOf(key)).length + 1), state])
    const others = hooks.filter((hook) => !isOurs(hook))
    const managed = others.filter(
      ({ key, source }) => source !== 'plugin' && !isSamePath(folders.asked, folderOf(fileOf(key))),
    )
    this.ours = hooks.filter(isOurs)
    // It would ask about a hook that it does not trust, even one that is off.
    const off = others.map(({ key, currentHash }) => [key, { enabled: false, trusted_hash: currentHash }] as const)
    const saved = Object.entries(answers['config/read'].config.hooks.state)
    this.states = isClean ? inHome(folders.asked, off) : inHome(folders.theirs, saved)
    this.hasManaged = managed.length > 0
    this.mayHoldStop = (isClean ? managed : others).some(({ key }) => KEY.exec(key)?.[2] === ':stop')
  }

  get canTap(): boolean {
    return this.ours.length > 0
  }

  /** Trusting ours by their hashes saves nothing, and trusts no other. */
  configFor({ folder, profile }: Home, isTapped: boolean): Config {
    const ours = this.ours.map(
      ({ key, currentHash }) =>
        [`${profile}.${CONFIG_FILE}${KEY.exec(key)?.[2]}:0:0`, { trusted_hash: currentHash }] as const,
    )
    // On Windows it may know its home by either spelling.
    const states = [...this.states, ...(isTapped ? ours : [])].flatMap(([key, state]) =>
      [folder, toNamespacedPath(folder)].map((each) => [join(each, key), state] as const),
    )
    return { hooks: { ...(isTapped && TAPS), state: Object.fromEntries(states) } }
  }
}

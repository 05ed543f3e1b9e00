import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { ScriptAccess, Unconfined } from '../../domain/model/scripts'
import type { Subject } from '../checks/rule'
import { confinerFor } from '../process/confine'
import type { Environment } from '../process/environment'
import { findProgram } from '../process/programs'

/** A trial that fails later, as on a busy machine, must not turn a confined run into an unconfined one. */
const proven = new WeakSet<Environment>()

/** A missing sandbox is looked for again each time, so that installing bubblewrap needs no restart. */
export async function whyUnconfined(env: Environment): Promise<Unconfined | null> {
  if (process.platform !== 'linux' && process.platform !== 'darwin') return 'no-means'
  if (process.platform === 'linux' && !findProgram('bwrap', env)) return 'no-bubblewrap'
  if (proven.has(env)) return null
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'skillwalk-trial-')))
  try {
    const inside = join(folder, 'inside')
    await mkdir(inside)
    if (!(await confinerFor({ writable: [inside], hidden: [], programs: [], env }))) return 'refused'
    proven.add(env)
    return null
  } finally {
    await rm(folder, { recursive: true })
  }
}

/** A skill's file can ask for the network. Only the tester can allow it, and only a skill that asks gets it. */
export function accessOf({ settings }: Subject, unconfined: Unconfined | null, isAllowed: boolean): ScriptAccess {
  const isAsked = settings.scripts.network && !unconfined
  return { unconfined, network: !isAsked ? 'unneeded' : isAllowed ? 'allowed' : 'withheld' }
}

// A new description can take the prompts of a skill that has not changed, so `--changed` must not hide that skill's routing.
import type { Release } from '../domain/gate/release'
import { userEnvironment } from '../engine/process/environment'
import { hasNewDescription } from '../engine/routing/changes'
import { readRoster } from '../engine/routing/roster'
import type { Selection } from './library/selection'

/** The skills to ask the release check about: those selected, and the rest too if a description has changed since `ref`. */
export async function withExposed(
  { root, folders, unchanged = [] }: Selection,
  ref: string | undefined,
): Promise<readonly string[]> {
  if (ref === undefined || unchanged.length === 0) return folders
  const isNew = await hasNewDescription(await readRoster(root), folders, ref, await userEnvironment(true))
  return isNew ? [...folders, ...unchanged] : folders
}

/** Of those, the selected ones, and any other that routing blocks. */
export function affectedAmong<Gated extends { readonly path: string; readonly release?: Release }>(
  gated: readonly Gated[],
  { unchanged }: Selection,
): Gated[] {
  const others = new Set(unchanged)
  return gated.filter(
    ({ path, release }) => !others.has(path) || release?.gate.blockers.some(({ source }) => source === 'routing'),
  )
}

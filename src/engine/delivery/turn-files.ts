import { constants } from 'node:fs'
import { cp, lstat, mkdtemp, rm } from 'node:fs/promises'
import { join, relative } from 'node:path'
import type { Observation } from '../../domain/model/evidence'
import type { Expectation } from '../../domain/model/expectation'
import { phrase } from '../../messages/phrase'
import { causeOf } from '../../messages/problem'
import { unknown } from '../attempts/tested'
import { moveAnchors } from '../workspaces/anchors'
import { testDeliverables } from '.'
import type { Trying } from './command'

const RUNS_CODE: readonly Expectation['kind'][] = ['checker_passes', 'command_passes']

/** A socket or a pipe cannot be copied. */
async function isCopied(path: string): Promise<boolean> {
  const stats = await lstat(path)
  return stats.isFile() || stats.isDirectory() || stats.isSymbolicLink()
}

/** Tests files between two turns. Code runs in a copy, since the agent goes on in the workspace and must find it as it left it. */
export async function* testTurnFiles(trying: Trying): AsyncGenerator<Observation> {
  const { staged, expectations } = trying
  // A page may need what a command has built.
  const hasCode = expectations.some(({ kind }) => RUNS_CODE.includes(kind))
  const inCopy = expectations.filter(({ kind }) => RUNS_CODE.includes(kind) || (hasCode && kind === 'page_works'))
  const noScreenshot = (): void => undefined
  const inPlace = expectations.filter((each) => !inCopy.includes(each))
  yield* testDeliverables({ ...trying, expectations: inPlace }, noScreenshot)
  if (!hasCode) return

  const workspace = await mkdtemp(join(staged.scratch, 'turn-'))
  try {
    const exactly = { preserveTimestamps: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE }
    await cp(staged.workspace, workspace, { ...exactly, recursive: true, filter: isCopied })
    await moveAnchors(staged.anchored ?? [], staged.workspace, workspace)
    const copy = { ...staged, workspace, folder: join(workspace, relative(staged.workspace, staged.folder)) }
    yield* testDeliverables({ ...trying, staged: copy, expectations: inCopy }, noScreenshot)
  } catch (error) {
    const reading = unknown(phrase('attempt.test-failed', { cause: causeOf(error) }))
    for (const { kind, value } of inCopy) yield { type: 'tested', kind, value, ...reading }
  } finally {
    await rm(workspace, { recursive: true, force: true, maxRetries: 3 })
  }
}

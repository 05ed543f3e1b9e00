import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import type { GateFacts } from '../../domain/gate/blocker'
import { NOTHING_SHARED, type Shared } from '../../domain/gate/shared'
import { groupBy } from '../../domain/model/group'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import { verdictOf } from '../../domain/model/opinion'
import { meanOf } from '../../domain/model/statistics'
import { keyed, type Target } from '../../domain/model/target'
import type { Digest } from '../../domain/results/digest'
import { phrase, problem } from '../../messages/phrase'
import { problemOf, refusal } from '../../messages/problem'
import { hashOf } from '../files/hash'
import { readBytes, readText } from '../files/text'
import { CLOSING, FORMAT, FORMAT_IN_OPENING, lineIn, type Line, type LineOf } from './lines'
import { REVIEW_FILE } from './name'

export interface ReviewFile {
  /** Nothing of a damaged file. Both sides of one that has a merge conflict. */
  readonly shared: Shared
  readonly fault: GateFacts['reviewFileFault']
  /** Its only fault is a conflict, which saving it again resolves. */
  readonly isConflicted: boolean
  /** With LF line ends. Empty if it is damaged. */
  readonly text: string
}

const CONFLICT = /^([<>|]{7,}( |$)|={7,}$)/
const NO_RATE = { count: 0, of: 0 }
const ELSEWHERE = { code: 'failure', cause: 'unreadable', ...problem('review-file.unmeasured') } as const

function digestIn(line: LineOf<'attempt'>, run: LineOf<'run'>, target: Target): Digest {
  const { id, caseKey, outcome, reviews: opinions = [], judgedBy } = line
  return {
    ...{
      id,
      caseKey,
      outcome,
      opinions,
      target,
      isShared: true,
      startedAt: line.at,
      purpose: run.isRouting ? 'routing' : 'test',
      sample: line.sample ?? 1,
      mayStop: line.sample !== undefined || undefined,
    },
    ...{ runId: run.id, revision: run.revision, model: run.model, requested: run.requested, agent: target.agent },
    ...{ caseId: line.case, prompt: line.case, routes: line.routes ?? null },
    verdict: verdictOf(opinions) ?? line.verdict ?? null,
    ...{ score: meanOf(opinions.map(({ score }) => score)).mean, scoreCounts: line.scoreCounts ?? false },
    ...{ triggering: line.triggering ?? null, result: line.result ?? null, unticked: line.unticked ?? 0 },
    unmet: (line.unmet ?? []).map(({ turn, ...each }) => ({ ...each, ...(turn && { turn }) })),
    ...{ reason: line.isUnmeasured ? ELSEWHERE : null, ...(judgedBy && { judgedBy }) },
    ...{ fields: NO_RATE, steps: NO_RATE, loads: [], rival: line.rival ?? null },
    diagnosis: line.isNameOnly ? { layer: 'name', code: 'name-only' } : null,
  }
}

function sharedIn(lines: readonly Line[], isConflicted: boolean): Shared {
  const of = <Type extends Line['type']>(type: Type): LineOf<Type>[] =>
    lines.filter((line): line is LineOf<Type> => line.type === type)
  const [runs, attempts] = [groupBy(of('run'), ({ key }) => key), groupBy(of('attempt'), ({ run }) => run)]
  const digests = [...new Set([...runs.keys(), ...attempts.keys()])].flatMap((key) => {
    // After a merge there may be a copy from each side.
    const [run] = runs.get(key)?.toSorted((a, b) => a.count - b.count) ?? []
    const own = attempts.get(key) ?? []
    if (!run || (!isConflicted && new Set(own.map(({ id }) => id)).size < run.count))
      throw refusal('review-file.lines-lost')
    const target = keyed(run.target)
    return own.map((line) => digestIn(line, run, target))
  })
  const signOffs = of('sign-off').map(({ type, waivers, ...signOff }) => ({
    ...signOff,
    waivers: waivers.map((each) => ({ ...each, message: '' })),
  }))
  return { digests, signOffs, manualResults: of('manual').map(({ type, ...result }) => result) }
}

function parsed(text: string, hash: string): ReviewFile {
  const rows = text.split('\n').map((row) => row.trim())
  const formats = rows.flatMap((row) => FORMAT_IN_OPENING.exec(row)?.[1] ?? [])
  if (formats.some((format) => Number(format) > FORMAT)) throw refusal('review-file.newer')
  const lines = rows.flatMap((row, index) => {
    if (row === '' || (row.startsWith('#') && !row.includes('{')) || CONFLICT.test(row)) return []
    const line = lineIn(parseJson(row))
    if (!line) throw refusal('review-file.damaged', { line: index + 1 })
    return [line]
  })
  if (formats.length === 0 || !rows.includes(CLOSING)) throw refusal('review-file.lines-lost')
  const marker = rows.findIndex((row) => CONFLICT.test(row))
  const isConflicted = marker >= 0
  const fault = isConflicted ? { hash, problem: problem('review-file.conflict', { line: marker + 1 }) } : undefined
  return { shared: sharedIn(lines, isConflicted), fault, isConflicted, text }
}

/** While the bytes are the same, so are the objects, and the release is not worked out again. */
let last: readonly [hash: string, file: ReviewFile] | undefined

/** Null for a skill that has none. It never throws: a file that cannot be read has a `fault`. */
export function readReviewFile(folder: string): ReviewFile | null {
  const path = join(folder, REVIEW_FILE)
  let hash = ''
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false })
    if (!stats) return null
    // Saving through a link would write elsewhere.
    if (stats.isSymbolicLink()) throw refusal('text-file.not-a-file', { name: REVIEW_FILE })
    const bytes = readBytes(path, LIMITS.reviewFileBytes)
    hash = hashOf(bytes)
    if (last?.[0] !== hash) last = [hash, parsed(readText(path, bytes), hash)]
    return last[1]
  } catch (error) {
    const { message, remedy } = problemOf(error)
    const isOwn = typeof message !== 'string' && message.phrase.startsWith('review-file.')
    const fault = { hash, problem: { message, remedy: isOwn ? remedy : phrase('review-file.damaged.remedy') } }
    return { shared: NOTHING_SHARED, fault, isConflicted: false, text: '' }
  }
}

import { resolve } from 'node:path'
import type { Shared } from '../../domain/gate/shared'
import { groupBy } from '../../domain/model/group'
import { keyOf } from '../../domain/model/key'
import { memo } from '../../domain/model/memo'
import type { Pin } from '../../domain/model/plan'
import { changedPin, type PinnedFiles, type Target } from '../../domain/model/target'
import { clip } from '../../domain/model/words'
import { byTime, type Digest } from '../../domain/results/digest'
import { isMisroute } from '../../domain/results/routing'
import { isInside } from '../paths'
import { repositoryOf } from '../skills/files'
import { CLOSING, OPENING, writtenLine, type Line, type LineOf } from './lines'

/** Git merges two additions only if a line stands between them, so each run goes under one of these. */
const SHELVES = [...'0123456789abcdef']
const VALUE_CHARACTERS = 200
/** The folders of an absolute path. */
const FOLDERS = /(?<![\w.:/\\…~-])(?:~|[A-Za-z]:|\\|file:\/\/)?[/\\][\w.$-]+[/\\](?:[^\s/\\]+[/\\])*/g

function attemptLine(digest: Digest, run: string, clean: (text: string) => string): LineOf<'attempt'> {
  const { id, caseKey, outcome, judgedBy, opinions, unmet } = digest
  const reviews = opinions
    .toSorted((a, b) => (a.reviewedAt + a.testerId < b.reviewedAt + b.testerId ? -1 : 1))
    .map((each) => ({ ...each, tester: clean(each.tester), note: clean(each.note) }))
  return {
    ...{ type: 'attempt', id, run, caseKey, outcome, judgedBy, case: clean(digest.caseId), at: digest.startedAt },
    ...{ verdict: digest.verdict ?? undefined, routes: digest.routes ?? undefined },
    ...{ triggering: digest.triggering ?? undefined, result: digest.result ?? undefined },
    ...{ unticked: digest.unticked || undefined, isUnmeasured: digest.reason !== null || undefined },
    scoreCounts: digest.scoreCounts || undefined,
    sample: digest.mayStop && digest.sample,
    ...(digest.purpose === 'routing' && {
      rival: digest.rival === null ? undefined : clean(digest.rival),
      isNameOnly: digest.diagnosis?.code === 'name-only' || undefined,
    }),
    ...(reviews.length > 0 && { reviews }),
    ...(unmet.length > 0 && {
      unmet: unmet.map((each) => ({ ...each, value: clip(clean(each.value), VALUE_CHARACTERS) })),
    }),
  }
}

/** With no path out of the repository, which describes this machine and leads nowhere on another. */
export function portableOf(shared: Shared, folder: string, files: PinnedFiles): Shared {
  const top = repositoryOf(folder) ?? resolve(folder, '..')
  const isLocal = ({ from }: Pin): boolean =>
    from !== null && (from.startsWith('~/') || !isInside(resolve(folder, from), top))
  const portable = memo((target: Target) => ({
    target: { ...target, pins: target.pins.map((pin) => ({ ...pin, from: isLocal(pin) ? null : pin.from })) },
    isStale: changedPin({ pins: target.pins.filter(isLocal) }, files) !== undefined,
  }))
  const digests = shared.digests.flatMap((digest) => {
    const { target, isStale } = portable(digest.target)
    // Elsewhere, nothing would show that such a pass is out of date.
    return isStale && digest.verdict !== 'fail' && !isMisroute(digest) ? [] : { ...digest, target }
  })
  return { ...shared, digests }
}

/** The same results give the same bytes, on any machine. `mask` hides secrets and the home folder. */
export function reviewFileText({ digests, signOffs, manualResults }: Shared, mask: (text: string) => string): string {
  const clean = (text: string): string => mask(text).replace(FOLDERS, '…/')
  const byRun = groupBy(digests.toSorted(byTime), ({ runId, revision, target, model, requested }) =>
    JSON.stringify([runId, revision.id, target.key, model, requested]),
  )
  const groups = [...byRun].flatMap(([shared, own]): [string, Line[]][] =>
    own.slice(0, 1).map(({ runId: id, revision, target, model, requested, purpose }) => {
      const key = keyOf(shared)
      const run: Line = {
        type: 'run',
        key,
        id,
        revision,
        model,
        requested,
        count: own.length,
        isRouting: purpose === 'routing' || undefined,
        target: { ...target, pins: [...target.pins] },
      }
      return [key, [run, ...own.map((each) => attemptLine(each, key, clean))]]
    }),
  )
  for (const each of signOffs) {
    const waivers = each.waivers.map(({ id, reason, covers }) => ({ id, reason: clean(reason), covers: [...covers] }))
    const said = { tester: clean(each.tester), note: clean(each.note), cases: each.cases ?? '', waivers }
    groups.push([keyOf(each.id), [{ type: 'sign-off', ...each, ...said }]])
  }
  for (const each of manualResults)
    groups.push([keyOf(each.id), [{ type: 'manual', ...each, tester: clean(each.tester), note: clean(each.note) }]])
  groups.sort(([a], [b]) => (a < b ? -1 : 1))
  const rows = SHELVES.flatMap((shelf) => [
    `# ${shelf}`,
    ...groups.flatMap(([key, lines]) => (key.startsWith(shelf) ? lines.map(writtenLine) : [])),
  ])
  return `${[OPENING, ...rows, CLOSING].join('\n')}\n`
}

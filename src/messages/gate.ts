import type { Blocker } from '../domain/gate/blocker'
import type { Gate } from '../domain/gate/gate'
import type { Cleared, Release } from '../domain/gate/release'
import type { Deletion, Loss } from '../domain/gate/sign-off'
import { clip } from '../domain/model/words'
import type { ScopedCell } from '../domain/results/gaps'
import { blockerText } from './blocker'
import { quotedPrompt, targetLabel } from './cell'
import { listOf, say } from './say'
import { scriptLabel } from './scripts'

export function gateLabel({ ready, waived }: Gate): string {
  return ready ? say('gate.ready', { waived: waived.length }) : say('gate.not-ready')
}

/** Layers 1 and 2. */
export function checkedLabel({ findings, scripts, flakyScripts }: Release): string {
  const checked = say('gate.checked', {
    ...findings,
    scripts: scripts ? scriptLabel(scripts) : say('gate.scripts-never-run'),
  })
  return flakyScripts.length > 0 ? `${checked} ${flakyScriptsText(flakyScripts)}` : checked
}

export function flakyScriptsText(names: readonly string[]): string {
  return say('gate.flaky-scripts', { count: names.length, names: clip(names.join(', '), 160) })
}

export function clearedText({ by, prompt, target, attemptIds, cell }: Cleared): string {
  const { passed = 0, failed = 0 } = cell?.attempts ?? {}
  const testers = listOf(cell?.opinions.flatMap(({ verdict, tester }) => (verdict === 'pass' ? [tester] : [])) ?? [])
  const values = {
    prompt: quotedPrompt(prompt),
    target: targetLabel(target),
    count: attemptIds.length,
    state: cell?.state,
  }
  return by === 'passes' || by === 'tester' || by === 'scope' || by === 'removal'
    ? say(`cleared.${by}`, { ...values, passed, failed, testers, of: passed + failed })
    : say('cleared.change', { ...values, change: say(`change.${by}`) })
}

export function lossText({ prompt, target, failed }: Loss): string {
  return say('deletion.loss', { prompt: quotedPrompt(prompt), target: targetLabel(target), failed })
}

export function deletionText({ tester, run, createdAt, failures, reason }: Deletion): string {
  return [
    say('deletion.run', {
      tester,
      kind: run.kind,
      date: run.startedAt.slice(0, 10),
      deletedOn: createdAt.slice(0, 10),
    }),
    ...(failures.length > 0
      ? [say('deletion.failures', { count: failures.length, losses: failures.map(lossText).join('; ') })]
      : []),
    ...(reason ? [say('deletion.reason', { reason })] : []),
  ].join(' ')
}

function wordedBlocker(blocker: Blocker): object {
  const { id, kind, source, cause, target, caseIds, attemptIds } = blocker
  return {
    id,
    kind,
    source,
    code: cause.code,
    ...blockerText(blocker),
    caseIds,
    attemptIds,
    agent: target?.agent,
    target: target?.key,
  }
}

function wordedCell({ target, agent, scope, state, attempts, reviews, isFlaky, score }: ScopedCell): object {
  return { target, agent, scope, state, attempts, reviews, isFlaky, score }
}

/** With its words, as `gate --json` and the JSON record give it. */
export function wordedRelease({
  gate,
  revision,
  targets,
  cases,
  figures,
  cleared,
  deletions,
  flakyScripts,
}: Release): object {
  return {
    ready: gate.ready,
    blockers: gate.blockers.map(wordedBlocker),
    waived: gate.waived.map((each) => ({ ...wordedBlocker(each), reason: each.reason })),
    ...{ signOff: gate.signOff, revision, figures, deletions, flakyScripts },
    targets: targets.map((target) => ({ ...target, label: targetLabel(target) })),
    cases: cases.map(({ case: each, state, score, cells }) => ({
      ...each,
      state,
      score,
      cells: cells.map(wordedCell),
    })),
    cleared: cleared.map((each) => ({ by: each.by, message: clearedText(each), attemptIds: each.attemptIds })),
  }
}

import type { Blocker } from '../domain/gate/blocker'
import type { Gate } from '../domain/gate/gate'
import type { Cleared, Release } from '../domain/gate/release'
import type { Deletion, Loss, Waiver } from '../domain/gate/sign-off'
import { isPhrase, type Phrase, type Wording } from '../domain/model/phrase'
import type { ScopedCell } from '../domain/results/gaps'
import { blockerText } from './blocker'
import { quotedPrompt, targetLabel, targetPhrase } from './cell'
import { clippedList, withSemicolons } from './joined'
import { allOf, phrase, sentences } from './phrase'
import { judgesJson } from './ruling'
import { say, words } from './say'
import { scriptLabel } from './scripts'
import { testName } from './test-name'

export function gateLabel({ ready, waived }: Gate): string {
  return ready ? say('gate.ready', { waived: waived.length }) : say('gate.not-ready')
}

/** What was waived. Stored text is in the signer's language, so a blocker that still exists is described anew. */
export function waiverText({ id, message }: Waiver, gate?: Gate): Wording {
  // A review file keeps no text of a blocker.
  const stored = message || phrase('review-file.waived')
  if (isPhrase(message) || !gate) return stored
  const ids = gate.waivedBy.flatMap(([waiverId, blockerId]) => (waiverId === id ? blockerId : []))
  return sentences(...gate.waived.map((each) => ids.includes(each.id) && blockerText(each).message)) || stored
}

/** The results of the checks and of the script tests. */
export function checkedLabel({ findings, scripts, flakyScripts }: Release): string {
  const checked = say('gate.checked', {
    ...findings,
    scripts: scripts ? scriptLabel(scripts) : say('gate.scripts-never-run'),
  })
  return words(sentences(checked, flakyScripts.length > 0 && flakyScriptsText(flakyScripts)))
}

export function flakyScriptsText(names: readonly string[]): string {
  return say('gate.flaky-scripts', { count: names.length, names: clippedList(names, 160).map(testName) })
}

function clearedPhrase({ by, prompt, target, attemptIds, cell }: Cleared): Phrase {
  const { passed = 0, failed = 0 } = cell?.attempts ?? {}
  const testers = allOf(cell?.opinions.flatMap(({ verdict, tester }) => (verdict === 'pass' ? [tester] : [])) ?? [])
  const values = {
    prompt: quotedPrompt(prompt),
    target: targetPhrase(target),
    count: attemptIds.length,
    state: cell?.state,
  }
  return by === 'passes' || by === 'tester' || by === 'scope' || by === 'removal'
    ? phrase(`cleared.${by}`, { ...values, passed, failed, testers, of: passed + failed })
    : phrase('cleared.change', { ...values, change: phrase(`change.${by}`) })
}

export function clearedText(cleared: Cleared): string {
  return words(clearedPhrase(cleared))
}

export function lossPhrase({ prompt, target, failed }: Loss): Phrase {
  return phrase('deletion.loss', { prompt: quotedPrompt(prompt), target: targetPhrase(target), failed })
}

export function lossText(loss: Loss): string {
  return words(lossPhrase(loss))
}

export function deletionText({ tester, run, createdAt, failures, reason }: Deletion): string {
  const [date, deletedOn] = [run.startedAt.slice(0, 10), createdAt.slice(0, 10)]
  const losses = withSemicolons(...failures.map(lossPhrase))
  return words(
    sentences(
      phrase('deletion.run', { tester, kind: run.kind, date, deletedOn }),
      failures.length > 0 && phrase('deletion.failures', { count: failures.length, losses }),
      reason && phrase('deletion.reason', { reason }),
    ),
  )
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

function wordedCell({ target, agent, scope, state, attempts, reviews, isFlaky, score, byModel }: ScopedCell): object {
  return { target, agent, scope, state, attempts, reviews, isFlaky, score, ...(byModel > 0 && { byModel }) }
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
  judges,
  manual,
}: Release): object {
  return {
    ready: gate.ready,
    blockers: gate.blockers.map(wordedBlocker),
    waived: gate.waived.map((each) => ({ ...wordedBlocker(each), reason: each.reason })),
    ...{ signOff: gate.signOff, revision, figures, deletions, flakyScripts, ...judgesJson(judges) },
    ...(manual.length > 0 && { manual }),
    targets: targets.map((target) => ({ ...target, label: targetLabel(target) })),
    cases: cases.map(({ case: each, state, score, cells }) => ({
      ...each,
      state,
      score,
      cells: cells.map(wordedCell),
    })),
    cleared: cleared.map((each) => ({ by: each.by, message: clearedPhrase(each), attemptIds: each.attemptIds })),
  }
}

import { AGENT_NAMES } from '../domain/model/agent'
import { nameAmong, type Column, type ColumnName } from '../domain/model/column'
import type { Problem } from '../domain/model/problem'
import type { Halt } from '../domain/model/run'
import type { AgentReport } from '../domain/results/agent-report'
import type { Baseline, Side } from '../domain/results/baseline'
import type { Remark } from '../domain/results/remarks'
import { haltOf, type Progress, type CellCounts } from '../domain/results/sampling'
import { timeLeft } from './amounts'
import { quotedPrompt } from './cell'
import { columnPhrase } from './column'
import { meanLabel, rateLabel } from './figures'
import { withCommas, withLabel } from './joined'
import { phrase, problem, sentences } from './phrase'
import { say, words } from './say'
import { effortLabel } from './setup'

export function verdictsLabel({ pass, fail, 'not-measured': unmeasured, 'not-judged': unjudged }: CellCounts): string {
  return say('sampling.verdicts', { pass, fail, unmeasured, unjudged })
}

export function progressLabel({ done, total, secondsLeft, paused }: Progress): string {
  const waiting = paused.map((name) => say('sampling.paused', { agent: columnPhrase(name) }))
  const rest = waiting.length === 0 && secondsLeft !== null ? [timeLeft(secondsLeft)] : waiting
  return words(withCommas(say('sampling.progress', { done, total }), ...rest))
}

export function haltLabel({ agent, model, problem: { message } }: Halt): string {
  const text = words(message)
  const isSaid = !agent || (model === undefined && text.includes(AGENT_NAMES[agent]))
  return isSaid ? text : words(withLabel(columnPhrase({ agent, model }), text))
}

/** Why a column has slots with no attempt. */
export function whyUnmade(halts: readonly Halt[], column: Column): Problem {
  return haltOf(halts, column)?.problem ?? problem('sampling.unmade')
}

export function remarkText(remark: Remark | 'instructions' | 'description', name?: ColumnName): Problem {
  return problem(`remark.${remark}`, { hasAgent: name !== undefined, agent: name && columnPhrase(name) })
}

export function sideLabel({ expectations, score }: Side): string {
  return say('baseline.side', { rate: rateLabel(expectations), score: meanLabel(score), scores: score.of })
}

const NAMED_CASES = 5

export function baselineAdvice({ remarks, leftOut, helped }: Baseline): string {
  const named = (prompts: readonly string[]): string =>
    say('list.first-few', {
      names: prompts.slice(0, NAMED_CASES).map(quotedPrompt),
      more: Math.max(0, prompts.length - NAMED_CASES),
    })
  const values = { leftOut: named(leftOut), helped: named(helped), isPart: leftOut.length > 0 }
  return words(sentences(...remarks.map((remark) => phrase(`baseline.${remark}`, values))))
}

/** With its words, as `run --json` and the JSON record give it. */
export function wordedReport(report: AgentReport, among: readonly Column[]): object {
  const { agent, efforts, baseline, remarks } = report
  return {
    ...report,
    efforts: efforts.length > 0 ? efforts : [effortLabel(null)],
    baseline: baseline && { ...baseline, advice: baselineAdvice(baseline) },
    remarks: remarks.map((kind) => ({ agent, kind, problem: remarkText(kind, nameAmong(among, report)) })),
  }
}

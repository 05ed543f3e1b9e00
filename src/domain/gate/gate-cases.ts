import { counted } from '../../messages/amounts'
import { diagnosisLabel } from '../../messages/diagnosis'
import { unmentioned } from '../judge/symptom'
import { AGENT_NAMES, type AgentId } from '../model/agent'
import { namesSkill, type Expect } from '../model/case'
import { groupBy } from '../model/group'
import { percent, pooled, rateLabel, type Rate } from '../model/statistics'
import { clip, oneLine } from '../model/words'
import { meanScoreOf, sampledAgents, type CaseStanding, type Dated } from '../results/case-standing'
import type { Pinned, Sampled } from '../results/digest'
import { CHANGES } from '../results/standing'
import type { Blocker, GateFacts } from './blocker'

const named = ({ case: { prompt } }: CaseStanding): string => `“${clip(oneLine(prompt), 70)}”`
const idsOf = (cases: readonly CaseStanding[]): string[] => cases.map((each) => each.case.id)
const is = (count: number): string => (count === 1 ? 'is' : 'are')
const has = (count: number): string => (count === 1 ? 'has' : 'have')

/** A blocker on one result, with the layer that its evidence points at. */
function onResult(
  entry: CaseStanding,
  result: Pinned,
  { skill }: GateFacts,
  remedy: string,
): Omit<Blocker, 'kind' | 'source' | 'message'> {
  const { diagnosis, agent, attemptIds, runId } = result
  const isMiss = diagnosis?.layer === 'description' && entry.case.expect === 'trigger'
  const words = isMiss ? unmentioned(entry.case.prompt, skill.description ?? '').map((word) => `“${word}”`) : []
  const hint =
    words.length > 0 && `It does not mention ${new Intl.ListFormat('en', { type: 'disjunction' }).format(words)}.`
  const passing = entry.sampled.filter((each) => each.agent !== agent && each.verdict === 'pass' && !each.stale)
  const others = passing.map((each) => AGENT_NAMES[each.agent]).join(', ')
  return {
    ...{ id: [runId, entry.case.id, agent, ...attemptIds].join(' '), caseIds: [entry.case.id], agent, attemptIds },
    ...(diagnosis && { layer: diagnosis.layer }),
    remedy: [
      diagnosis && diagnosisLabel(diagnosis),
      hint,
      others && `It works on ${others}, so compare what each was told.`,
      remedy,
    ]
      .filter(Boolean)
      .join(' '),
  }
}

function failure(entry: CaseStanding, { agent, triggering, passed, requested }: Sampled): string {
  const { count, of } = triggering
  const loads = entry.case.expect === 'trigger' ? count : of - count
  const what = count < of ? `loads the skill in ${loads} of ${of}` : `passes ${passed} of ${requested}`
  return `${named(entry)} ${what} samples on ${AGENT_NAMES[agent]}.`
}

/** One blocker for all that one change made stale. */
function staleBlockers(
  results: readonly Dated<Pinned>[],
  source: Blocker['source'],
  noun: string,
  remedy: string,
): Blocker[] {
  return [...groupBy(results, ({ stale }) => stale ?? '').values()].flatMap((group) =>
    group.slice(0, 1).flatMap(({ stale, revision, agent }): Blocker[] => {
      if (!stale) return []
      const where = source === 'sampling' ? ` on ${AGENT_NAMES[agent]}` : ''
      return [
        {
          id: ['stale', source, agent, ...group.map(({ runId, caseId }) => runId + caseId)].join(' '),
          ...{ kind: 'stale', source, agent, caseIds: group.map(({ caseId }) => caseId) },
          ...(stale !== 'case' && { since: revision.id }),
          message: `${counted(group.length, noun)}${where} ${is(group.length)} stale.`,
          remedy: `${CHANGES[stale]} changed since. ${remedy}`,
        },
      ]
    }),
  )
}

function neverRun(
  cases: readonly CaseStanding[],
  source: Blocker['source'],
  what: string,
  remedy: string,
  agent?: AgentId,
): Blocker[] {
  const [only] = cases
  if (!only) return []
  const message = `${cases.length === 1 ? named(only) : counted(cases.length, 'case')} ${has(cases.length)} never been ${what}.`
  const id = ['never', what, ...idsOf(cases)].join(' ')
  return [{ id, kind: 'never-run', source, message, remedy, caseIds: idsOf(cases), ...(agent && { agent }) }]
}

function gatedAgents({ settings, cases }: GateFacts): readonly AgentId[] {
  return settings.agents.length > 0 ? settings.agents : sampledAgents(cases)
}

function blockersOn(agent: AgentId, facts: GateFacts): Blocker[] {
  const name = AGENT_NAMES[agent]
  const results = facts.cases.flatMap((entry) =>
    entry.sampled.filter((each) => each.agent === agent).map((result) => ({ entry, result })),
  )
  // A case with nothing automatic to judge is the tester's, unless it has been edited and may have something now.
  const judged = results.filter(({ result }) => result.isJudged || result.stale === 'case')
  const current = (verdict: string): typeof judged =>
    judged.filter(({ result }) => !result.stale && result.verdict === verdict)
  const failed = current('fail').map(({ entry, result }): Blocker => ({
    ...{ kind: 'failed', source: 'sampling', message: failure(entry, result) },
    ...onResult(entry, result, facts, result.diagnosis ? '' : 'Mend it, and sample it again.'),
  }))
  const unmeasured = [...groupBy(current('not-measured'), ({ result }) => result.reason?.message ?? '').values()].map(
    (group): Blocker => {
      const reason = group[0]?.result.reason
      return {
        id: ['unmeasured', agent, ...group.map(({ result }) => result.runId + result.caseId)].join(' '),
        ...{ kind: 'not-measured', source: 'sampling', agent, caseIds: group.map(({ result }) => result.caseId) },
        attemptIds: group.flatMap(({ result }) => result.attemptIds).slice(0, 12),
        message: `${counted(group.length, 'case')} on ${name} ${is(group.length)} not measured.`,
        remedy: reason
          ? `${reason.message} ${reason.remedy}`
          : 'The skill did not load, so the result says nothing of it. Sample it again.',
      }
    },
  )
  const absent = facts.cases.filter(({ sampled }) => !sampled.some((each) => each.agent === agent))
  const required = facts.settings.agents.includes(agent) ? absent : []
  return [
    ...[...failed, ...unmeasured],
    ...staleBlockers(
      judged.map(({ result }) => result),
      'sampling',
      'sampled result',
      'Sample again.',
    ),
    ...neverRun(
      required,
      'sampling',
      `sampled on ${name}`,
      `skillwalk.yaml requires it. Run \`skillwalk run --agent ${agent}\`.`,
      agent,
    ),
  ]
}

export function sampledBlockers(facts: GateFacts): Blocker[] {
  const { settings, cases } = facts
  const blockers = gatedAgents(facts).flatMap((agent) => blockersOn(agent, facts))
  if (settings.reviews) return blockers
  const remedy = 'This gate goes by sampling alone. Run `skillwalk run`.'
  const absent = settings.agents.length > 0 ? [] : cases.filter(({ sampled }) => sampled.length === 0)
  blockers.push(...neverRun(absent, 'sampling', 'sampled', remedy))
  const hasPass = cases.some(({ sampled }) =>
    sampled.some(({ agent, verdict }) => verdict === 'pass' && gatedAgents(facts).includes(agent)),
  )
  if (blockers.length > 0 || hasPass || cases.length === 0) return blockers
  const message = 'No case has anything that a sampling can judge.'
  return [
    {
      id: message,
      kind: 'not-measured',
      source: 'cases',
      message,
      remedy: 'Say whether each should trigger, or give it an expectation.',
    },
  ]
}

export function reviewBlockers(facts: GateFacts): Blocker[] {
  const having = (wanted: CaseStanding['status']): CaseStanding[] =>
    facts.cases.filter(({ status }) => status === wanted)
  const each = (status: CaseStanding['status'], verdict: string): Blocker[] =>
    having(status).flatMap((entry) =>
      entry.reviews
        .filter((review) => review.verdict === verdict)
        .map((review): Blocker => {
          const { tester, agent, note } = review
          const on = `on ${AGENT_NAMES[agent]}${note ? `: “${oneLine(note)}”` : '.'}`
          const message = !tester
            ? `${named(entry)} failed, and was not reviewed, ${on}`
            : `${tester} ${verdict === 'fail' ? 'failed' : 'could not judge'} ${named(entry)} ${on}`
          const isDisputed = entry.reviews.some((other) => other.verdict === 'pass')
          const remedy = isDisputed
            ? `Another review passes it, but this one stands until ${tester} retests it there.`
            : 'Then retest it.'
          const found = onResult(
            entry,
            review,
            facts,
            review.diagnosis || isDisputed ? remedy : 'Mend the cause, and retest it.',
          )
          return {
            ...found,
            id: `${found.id} ${tester}`,
            kind: verdict === 'fail' ? 'failed' : 'not-measured',
            source: 'reviews',
            message,
          }
        }),
    )
  return [
    ...[...each('fail', 'fail'), ...each('unreviewed', 'fail'), ...each('blocked', 'blocked')],
    ...staleBlockers(
      having('stale').flatMap(({ reviews }) => reviews),
      'reviews',
      'verdict',
      'Retest.',
    ),
    ...neverRun(having('unvisited'), 'reviews', 'reviewed', 'A walkthrough clears this.'),
  ]
}

/** Loads among the current samples of cases that expect this, on some agents. */
export function loadRate(
  cases: readonly CaseStanding[],
  skillName: string,
  expect: Expect,
  agents: readonly AgentId[],
): Rate {
  const own = cases.filter(({ case: each }) => each.expect === expect && !namesSkill(each.prompt, skillName))
  const results = own.flatMap(({ sampled }) => sampled).filter(({ agent, stale }) => !stale && agents.includes(agent))
  const { count, of } = pooled(results.map(({ triggering }) => triggering))
  return { count: expect === 'trigger' ? count : of - count, of }
}

export function thresholdBlockers(facts: GateFacts): Blocker[] {
  const { settings, cases, skill } = facts
  const blockers: Blocker[] = []
  const { mean, of } = meanScoreOf(cases)
  if (settings.reviews && mean !== null && mean < settings.minScore) {
    const low = cases.filter(({ score }) => score !== null && score < settings.minScore)
    // Rounded down, or 2.996 would be "3.00, under 3".
    const message = `The mean score is ${Math.floor(mean * 100) / 100} over ${counted(of, 'case')}, under ${settings.minScore}.`
    const attemptIds = low.flatMap(({ reviews }) => reviews.flatMap((each) => each.attemptIds)).slice(0, 12)
    const remedy = 'Improve what was scored low, and score it again.'
    blockers.push({ id: message, kind: 'failed', source: 'reviews', message, remedy, caseIds: idsOf(low), attemptIds })
  }
  const agents = gatedAgents(facts)
  const limits = [
    ['trigger', 'trigger rate', settings.minTriggerRate, 'under', 1],
    ['no-trigger', 'false-trigger rate', settings.maxFalseTriggerRate, 'over', -1],
  ] as const
  for (const [expect, name, limit, side, sign] of limits) {
    for (const agent of limit === null ? [] : agents.length > 0 ? agents : [undefined]) {
      const rate = loadRate(cases, skill.name, expect, agent ? [agent] : [])
      if (rate.of > 0 && sign * (rate.count / rate.of - (limit ?? 0)) >= 0) continue
      const where = `The ${name}${agent ? ` on ${AGENT_NAMES[agent]}` : ''}`
      const message =
        rate.of === 0
          ? `${where} has no current samples.`
          : `${where} is ${rateLabel(rate)}, ${side} ${percent({ count: limit ?? 0, of: 1 })}.`
      blockers.push({
        ...{ id: message, source: 'sampling', message, ...(agent && { agent }) },
        ...(rate.of === 0
          ? { kind: 'never-run', remedy: 'skillwalk.yaml sets a limit on it. Sample such cases.' }
          : { kind: 'failed', remedy: 'Start with the description.', layer: 'description' }),
      })
    }
  }
  return blockers
}

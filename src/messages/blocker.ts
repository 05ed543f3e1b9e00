import type { Blocker, Cause } from '../domain/gate/blocker'
import { unmentioned } from '../domain/judge/symptom'
import { AGENT_NAMES } from '../domain/model/agent'
import type { CaseProblem } from '../domain/model/case'
import type { Problem } from '../domain/model/problem'
import { clip, oneLine } from '../domain/model/words'
import { passesToSettle, type Cell } from '../domain/results/cell'
import { clearsText, quotedPrompt, targetLabel } from './cell'
import { diagnosisLabel } from './diagnosis'
import { meanLabel, percent, percentOf, rateLabel } from './figures'
import { reasonText } from './outcome'
import { listOf, say, words } from './say'
import { scriptLabel } from './scripts'

type Caused<Code extends Cause['code']> = Extract<Cause, { code: Code }>

const sentences = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(' ')

function tallyOf({ attempts: { passed, failed }, sampled, made }: Cell): object {
  return { passed, of: passed + failed, isSampled: sampled === made }
}

function saidBy(opinion: Cell['opinions'][number] | undefined): object {
  return { tester: opinion?.tester, note: oneLine(opinion?.note ?? ''), hasNote: Boolean(opinion?.note) }
}

function failureText({ case: each, cell, description, worksOn }: Caused<'case-failed'>, place: object): Problem {
  const { attempts, triggering, diagnosis, opinions, reviews, sampled, made } = cell
  const values = { ...place, ...tallyOf(cell), prompt: quotedPrompt(each.prompt) }
  const fail = reviews.verdict === 'fail' ? opinions.find(({ verdict }) => verdict === 'fail') : undefined
  const isOfTriggering = triggering.count === attempts.passed && triggering.of === attempts.passed + attempts.failed
  const loads = each.expect === 'trigger' ? attempts.passed : attempts.failed
  const isMiss = diagnosis?.layer === 'description' && each.expect === 'trigger'
  const words = isMiss ? unmentioned(each.prompt, description).map((word) => `“${word}”`) : []
  const code = fail ? 'tester-failed' : made === 1 && sampled === 0 ? 'unreviewed' : isOfTriggering ? 'loads' : 'passes'
  return {
    message: say(`blocker.${code}`, { ...values, ...saidBy(fail), loads }),
    remedy: sentences(
      fail && attempts.passed + attempts.failed > 1 && say('blocker.tally', values),
      cell.isFlaky && say('blocker.flaky'),
      fail && opinions.some(({ verdict }) => verdict === 'pass') && say('blocker.disputed'),
      diagnosis && diagnosisLabel(diagnosis),
      words.length > 0 && say('blocker.unmentioned', { words: listOf(words, 'disjunction') }),
      worksOn.length > 0 && say('blocker.works-on', { targets: listOf(worksOn.map(targetLabel)) }),
      clearsText(cell),
    ),
  }
}

function gapText({ case: each, gap, isNarrowed }: Caused<'gap'>, place: object, count: number): Problem {
  const { need, state, agent, cell, outdated } = gap
  const values = {
    ...{ ...place, ...(need === 'agent' && agent && !cell && { target: AGENT_NAMES[agent], isPlaced: true }) },
    ...{
      need,
      agent,
      count,
      isNarrowed,
      prompt: quotedPrompt(each.prompt),
      change: outdated && say(`change.${outdated.change}`),
    },
    ...(cell && {
      ...tallyOf(cell),
      passes: passesToSettle(cell),
      ...saidBy(cell.opinions.find(({ verdict }) => verdict === 'blocked')),
    }),
  }
  const code =
    state === 'blocked' || need === 'review'
      ? (`gap.review.${state === 'blocked' || state === 'stale' ? state : 'never-run'}` as const)
      : (`gap.pass.${state === 'not-measured' && cell?.failures.length ? 'undecided' : state}` as const)
  const why = (state === 'not-measured' || state === 'blocked') && cell?.reason && reasonText(cell.reason)
  return {
    message: say(code, values),
    remedy: sentences(
      why && words(why.message),
      why && code !== 'gap.pass.undecided' ? words(why.remedy) : say(`${code}.remedy`, values),
      need === 'tried' && say('gap.pass.optional'),
    ),
  }
}

/** What failed and where, and what clears it. */
export function blockerText({ cause, target, caseIds }: Blocker): Problem {
  const place = { isPlaced: target !== null, target: target && targetLabel(target) }
  const said = (
    code: Exclude<Cause['code'], 'finding' | 'case-file' | 'unreadable' | 'case-failed' | 'gap'>,
    values = {},
  ): Problem => ({
    message: say(`blocker.${code}`, { ...cause, ...place, ...values }),
    remedy: say(`blocker.${code}.remedy`, values),
  })
  const at = ({ file, line, message }: CaseProblem): string => `${file}:${line}: ${words(message)}`
  const lacking = (lacks: readonly string[], { message, remedy }: Problem): Problem => ({
    message,
    remedy: sentences(lacks.length > 0 && say('blocker.scripts-lack', { names: lacks.join(', ') }), words(remedy)),
  })
  switch (cause.code) {
    case 'finding':
      return { message: at(cause.finding), remedy: cause.finding.remedy }
    case 'case-file':
      return { message: at(cause.fault), remedy: say('blocker.case-file.remedy') }
    case 'unreadable':
      return { message: cause.problem.message, remedy: cause.problem.remedy }
    case 'target-unreadable':
      return said(cause.code, { message: cause.problem.message, agent: target && AGENT_NAMES[target.agent] })
    case 'scripts-failed':
      return lacking(
        cause.lacks,
        said(cause.code, { count: cause.names.length, names: clip(cause.names.join(', '), 160) }),
      )
    case 'scripts-no-result': {
      const [problem] = cause.report.problems
      const { message, remedy } = said(cause.code, { why: problem?.message ?? `${scriptLabel(cause.report)}.` })
      return lacking(cause.lacks, { message, remedy: problem?.remedy ?? remedy })
    }
    case 'case-failed':
      return failureText(cause, place)
    case 'gap':
      return gapText(cause, place, caseIds.length)
    case 'low-score': {
      const score = meanLabel(cause.score)
      return said(cause.code, { score, of: cause.score.of, isClose: Number(score) >= cause.limit })
    }
    case 'rate': {
      const { rate, name } = cause
      const limit = percentOf(cause.limit)
      return said(cause.code, {
        name,
        limit,
        rate: rateLabel(rate),
        isKnown: rate.of > 0,
        isClose: percent(rate) === limit,
      })
    }
    default:
      return said(cause.code)
  }
}

import type { Blocker, Cause } from '../domain/gate/blocker'
import { unmentioned } from '../domain/judge/symptom'
import type { CaseProblem } from '../domain/model/case'
import type { Phrase } from '../domain/model/phrase'
import type { Problem } from '../domain/model/problem'
import { oneLine } from '../domain/model/words'
import { passesToSettle, type Cell } from '../domain/results/cell'
import { agentName } from './agent'
import { clearsPhrase, quotedPrompt, targetPhrase } from './cell'
import { diagnosisPhrase } from './diagnosis'
import { percent, percentOf, ratePhrase, scoreLabel } from './figures'
import { clippedList } from './joined'
import { reasonText } from './outcome'
import { allOf, anyOf, phrase, problem, sentences, type Values } from './phrase'
import { scriptPhrase } from './scripts'
import { testName } from './test-name'

type Caused<Code extends Cause['code']> = Extract<Cause, { code: Code }>

function tallyOf({ attempts: { passed, failed }, sampled, made }: Cell): Values {
  return { passed, of: passed + failed, isSampled: sampled === made }
}

function saidBy(opinion: Cell['opinions'][number] | undefined): Values {
  return { tester: opinion?.tester, note: oneLine(opinion?.note ?? ''), hasNote: Boolean(opinion?.note) }
}

function failureText({ case: each, cell, description, worksOn }: Caused<'case-failed'>, place: Values): Problem {
  const { attempts, triggering, diagnosis, opinions, reviews, sampled, made } = cell
  const values = { ...place, ...tallyOf(cell), prompt: quotedPrompt(each.prompt) }
  const fail = reviews.verdict === 'fail' ? opinions.find(({ verdict }) => verdict === 'fail') : undefined
  const isOfTriggering = triggering.count === attempts.passed && triggering.of === attempts.passed + attempts.failed
  const loads = each.expect === 'trigger' ? attempts.passed : attempts.failed
  const isMiss = diagnosis?.layer === 'description' && each.expect === 'trigger'
  const words = isMiss ? unmentioned(each.prompt, description).map((word) => `“${word}”`) : []
  const code = fail ? 'tester-failed' : made === 1 && sampled === 0 ? 'unreviewed' : isOfTriggering ? 'loads' : 'passes'
  return {
    message: phrase(`blocker.${code}`, { ...values, ...saidBy(fail), loads }),
    remedy: sentences(
      fail && attempts.passed + attempts.failed > 1 && phrase('blocker.tally', tallyOf(cell)),
      cell.isFlaky && phrase('blocker.flaky'),
      cell.byModel > 0 && phrase('ruling.blocker', { count: cell.byModel }),
      fail && opinions.some(({ verdict }) => verdict === 'pass') && phrase('blocker.disputed'),
      diagnosis && diagnosisPhrase(diagnosis),
      words.length > 0 && phrase('blocker.unmentioned', { words: anyOf(words) }),
      worksOn.length > 0 && phrase('blocker.works-on', { targets: allOf(worksOn.map(targetPhrase)) }),
      clearsPhrase(cell),
    ),
  }
}

function gapText({ case: each, gap, isNarrowed }: Caused<'gap'>, place: Values, count: number): Problem {
  const { need, state, agent, cell, outdated } = gap
  const values = {
    ...{ ...place, ...(need === 'agent' && agent && !cell && { target: agentName(agent), isPlaced: true }) },
    ...{ need, agent, count, isNarrowed, prompt: quotedPrompt(each.prompt) },
    change: outdated && phrase(`change.${outdated.change}`),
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
  const { message, remedy } = problem(code, values)
  return {
    message,
    remedy: sentences(
      why && why.message,
      why && code !== 'gap.pass.undecided' ? why.remedy : remedy,
      need === 'tried' && phrase('gap.pass.optional'),
    ),
  }
}

function located({ file, line, message }: CaseProblem): Phrase {
  return phrase('blocker.located', { file, line, message })
}

function lacking(names: readonly string[], { message, remedy }: Problem): Problem {
  return { message, remedy: sentences(names.length > 0 && phrase('blocker.scripts-lack', { names }), remedy) }
}

/** What failed and where, and what clears it. */
export function blockerText({ cause, target, caseIds }: Blocker): Problem {
  const place = { isPlaced: target !== null, target: target && targetPhrase(target) }
  switch (cause.code) {
    case 'finding':
      return { message: located(cause.finding), remedy: cause.finding.remedy }
    case 'case-file':
      return { message: located(cause.fault), remedy: phrase('blocker.case-file.remedy') }
    case 'not-signed-off':
      return problem('blocker.not-signed-off', { tester: cause.tester, change: cause.change })
    case 'review-file':
    case 'unreadable':
      return { message: cause.problem.message, remedy: cause.problem.remedy }
    case 'target-unreadable':
      return problem('blocker.target-unreadable', {
        message: cause.problem.message,
        agent: target && agentName(target.agent),
      })
    case 'warnings':
      return problem('blocker.warnings', { count: cause.count, limit: cause.limit })
    case 'scripts-failed':
      return lacking(
        cause.lacks,
        problem('blocker.scripts-failed', {
          count: cause.names.length,
          names: clippedList(cause.names, 160).map(testName),
        }),
      )
    case 'manual-failed':
    case 'manual-stale':
      return problem(`blocker.${cause.code}`, { name: cause.name, testers: cause.testers })
    case 'scripts-no-result': {
      const [first] = cause.report.problems
      const why = first?.message ?? phrase('blocker.scripts-state', { state: scriptPhrase(cause.report) })
      const { message, remedy } = problem('blocker.scripts-no-result', { why })
      return lacking(cause.lacks, { message, remedy: first?.remedy ?? remedy })
    }
    case 'case-failed':
      return failureText(cause, place)
    case 'gap':
      return gapText(cause, place, caseIds.length)
    case 'routing': {
      const { prompt, loaded, isNameOnly, isCurrent } = cause
      const values = { ...place, loaded, isNameOnly, isCurrent, isNone: loaded === null, count: caseIds.length }
      return problem('routing.blocker', { ...values, prompt: quotedPrompt(prompt) })
    }
    case 'low-score': {
      const { limit, score } = cause
      const mean = scoreLabel(score.mean ?? 0)
      return problem('blocker.low-score', { score: mean, of: score.of, limit, isClose: Number(mean) >= limit })
    }
    case 'rate': {
      const { rate, name } = cause
      const limit = percentOf(cause.limit)
      const isKnown = rate.of > 0
      const isClose = isKnown && percent(rate) === limit
      return problem('blocker.rate', { ...place, name, limit, rate: ratePhrase(rate), isKnown, isClose })
    }
    default:
      return problem(`blocker.${cause.code}`)
  }
}

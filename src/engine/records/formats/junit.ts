import { conversationOf } from '../../../domain/judge/conversation'
import { AGENT_NAMES } from '../../../domain/model/agent'
import { sum } from '../../../domain/model/statistics'
import { clip, oneLine } from '../../../domain/model/words'
import { resultsOf, type CaseResult } from '../../../domain/results/results'
import { agentsOf } from '../../../domain/results/sampling'
import type { Source } from '../source'
import { markup, type Markup } from './markup'

const LONGEST_REPLY = 4000
/** What was not measured is an error, since a CI page shows a skipped test as green. */
const ELEMENTS = { fail: 'failure', 'not-measured': 'error' }

const timeOf = (results: readonly CaseResult[]): number =>
  sum(results.flatMap(({ samples }) => samples.map(({ turn }) => turn?.ms ?? 0))) / 1000

function counts(results: readonly CaseResult[]): Markup {
  const count = (wanted: CaseResult['verdict']): number => results.filter(({ verdict }) => verdict === wanted).length
  return markup`tests="${results.length}" failures="${count('fail')}" errors="${count('not-measured')}" skipped="${count(null)}" time="${timeOf(results)}"`
}

function testCase(result: CaseResult, skillName: string): Markup {
  const { case: snapshot, agent, verdict, label, reason, attempts } = result
  const element = verdict === 'pass' ? null : verdict ? ELEMENTS[verdict] : 'skipped'
  const why = verdict ? `${label}: ${reason}` : 'It has nothing automatic to judge.'
  const replies = attempts
    .map((each) => clip(conversationOf(each.case, each.evidence).reply, LONGEST_REPLY))
    .filter(Boolean)
  return markup`    <testcase classname="${skillName}.${agent}" name="${clip(oneLine(snapshot.prompt), 200)}" time="${timeOf([result])}">${
    element && markup`<${element} message="${oneLine(why)}"/>`
  }${replies.length > 0 && markup`<system-out>${replies.join('\n\n')}</system-out>`}</testcase>\n`
}

export function junitRecord({ run }: Source): string {
  const results = resultsOf(run)
  const suites = agentsOf(run).map((agent) => {
    const own = results.filter((result) => result.agent === agent)
    const cases = own.map((result) => testCase(result, run.skillName))
    return markup`  <testsuite name="${run.skillName} on ${AGENT_NAMES[agent]}" timestamp="${run.startedAt.slice(0, 19)}" ${counts(own)}>\n${cases}  </testsuite>\n`
  })
  return markup`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="${run.skillName}" ${counts(results)}>\n${suites}</testsuites>\n`
    .text
}

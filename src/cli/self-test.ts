import { realpathSync, writeFileSync } from 'node:fs'
import { AGENT_NAMES, type CliAgentId } from '../domain/model/agent'
import { MODEL_NAME } from '../domain/model/plan'
import type { SelfTest } from '../domain/model/self-test'
import { sweepWorkspaces } from '../engine/attempts/workspace'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { SelfTests } from '../engine/self-test'
import { openDatabase } from '../engine/store/database'
import { causeOf, problemOf, refusal } from '../messages/problem'
import { say, words } from '../messages/say'
import { selfTestSummary } from '../messages/self-test'
import { columnWidth, labelled, padded, type Row } from './columns'
import { EXIT, print, printJson, tell, type Exit, type JsonOption } from './output'
import { cancelledBySignals } from './signals'

export interface SelfTestOptions extends JsonOption {
  readonly model?: string
  readonly report?: string
}

const EXITS = { passed: EXIT.passed, failed: EXIT.failed, cancelled: EXIT.notMeasured, running: EXIT.notMeasured }

function printLinks({ links }: SelfTest): void {
  const width = columnWidth(
    links.map(({ id }) => say(`link.${id}`)),
    17,
  )
  const rows = links.map(({ id, result, detail, problem }): Row => {
    const head = padded(say(`link.${id}`), width) + say(`link.${result}`)
    return problem ? [head, words(problem.message), words(problem.remedy)] : [head, words(detail ?? '')]
  })
  labelled(rows, width + 8).forEach(print)
}

function writeReport(path: string, text: string, flag: 'a' | 'w'): void {
  try {
    writeFileSync(path, text, { flag })
  } catch (error) {
    throw refusal('cli.doctor.report-not-written', { path, cause: causeOf(error) })
  }
}

/** As with `run`, giving the command is the user's consent, so it asks no question. */
export async function selfTest(agent: CliAgentId, { model, report, json }: SelfTestOptions): Promise<Exit> {
  if (model !== undefined && !MODEL_NAME.test(model)) throw refusal('usage.bad-name', { flag: '--model', text: model })
  // Find a bad path before any prompt is paid for.
  if (report !== undefined) writeReport(report, '', 'a')
  const db = openDatabase(dataFolder())
  try {
    const tests = new SelfTests({
      ...{ db, env: userEnvironment(true), dataFolder: realpathSync(dataFolder()) },
      onChange: () => undefined,
      onError: (error) => tell(words(problemOf(error).message)),
    })
    await sweepWorkspaces()
    const test = await cancelledBySignals(
      () => tests.cancel(),
      () => {
        tell(say('self-test.notice', { name: AGENT_NAMES[agent] }))
        return tests.run({ agent, model: model ?? null, effort: null })
      },
    )
    if (report !== undefined) writeReport(report, (await tests.report()).text, 'w')
    if (json) await printJson(() => test)
    else {
      printLinks(test)
      print(`\n${selfTestSummary(test)}`)
    }
    if (report !== undefined) tell(say('cli.wrote', { path: report }))
    else if (test.result === 'failed') tell(say('cli.doctor.report-hint'))
    return EXITS[test.result]
  } finally {
    db.close()
  }
}

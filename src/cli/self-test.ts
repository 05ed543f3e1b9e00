import { realpathSync, writeFileSync } from 'node:fs'
import { AGENT_NAMES, type CliAgentId } from '../domain/model/agent'
import { MODEL_NAME } from '../domain/model/plan'
import { messageOf } from '../domain/model/problem'
import type { SelfTest } from '../domain/model/self-test'
import { sweepWorkspaces } from '../engine/attempts/workspace'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { SelfTests } from '../engine/self-test'
import { openDatabase } from '../engine/store/database'
import { problemOf, Refusal } from '../messages/problem'
import { say, words } from '../messages/say'
import { selfTestSummary } from '../messages/self-test'
import { EXIT, print, printJson, tell, type Exit, type JsonOption } from './output'
import { cancelledBySignals } from './signals'

export interface SelfTestOptions extends JsonOption {
  readonly model?: string
  readonly report?: string
}

const EXITS = { passed: EXIT.passed, failed: EXIT.failed, cancelled: EXIT.notMeasured, running: EXIT.notMeasured }

function printLinks({ links }: SelfTest): void {
  for (const { id, result, detail, problem } of links) {
    const head = say(`link.${id}`).padEnd(17) + say(`link.${result}`).padEnd(8)
    print(
      (
        head +
        (problem
          ? `${words(problem.message)}\n${' '.repeat(head.length)}${words(problem.remedy)}`
          : words(detail ?? ''))
      ).trimEnd(),
    )
  }
}

function writeReport(path: string, text: string, flag: 'a' | 'w'): void {
  try {
    writeFileSync(path, text, { flag })
  } catch (error) {
    const message = `The report cannot be written to ${path}: ${messageOf(error)}.`
    throw new Refusal({ message, remedy: 'Give --report a file in a folder that exists, and that you can write to.' })
  }
}

/** To ask for it is the consent, as it is for `run`, so nothing waits for an answer. */
export async function selfTest(agent: CliAgentId, { model, report, json }: SelfTestOptions): Promise<Exit> {
  if (model !== undefined && !MODEL_NAME.test(model))
    throw new Refusal({
      message: `“${model}” is no value for --model.`,
      remedy: 'Give one word that does not begin with a dash.',
    })
  // Before a prompt is spent.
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
    if (json) printJson(test)
    else {
      printLinks(test)
      print(`\n${selfTestSummary(test)}`)
    }
    if (report !== undefined) tell(`Wrote ${report}`)
    else if (test.result === 'failed') tell('For a bug report, add `--report FILE`. It holds no keys or names.')
    return EXITS[test.result]
  } finally {
    db.close()
  }
}

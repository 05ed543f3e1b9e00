import { createBirpc, type ChannelOptions } from 'birpc'
import type { z } from 'zod'
import type { CallName, WindowApi } from '../../domain/contract'
import { CALLS } from '../../domain/contract/calls'
import { MODEL_NAME } from '../../domain/model/plan'
import type { Problem } from '../../domain/model/problem'
import { phrase } from '../../messages/phrase'
import { problemOf, refusal, Refusal } from '../../messages/problem'
import { apiOf } from '../api'
import { asIssue, ownIssues, wordingOfIssue } from '../files/schema-issue'
import { noteDamage } from '../store/damage'
import { Engine, type EngineOptions } from '../workbench/engine'

type Call = (...args: unknown[]) => unknown

/** An engine that cannot start still answers, so that the window can say why. */
export function startEngine(options: EngineOptions): Engine | Problem {
  try {
    return new Engine(options)
  } catch (error) {
    noteDamage(error, options.dataFolder)
    return problemOf(error)
  }
}

/** Skillwalk's own sentence for each kind of issue, in place of zod's English. */
const wordsForIssue: z.core.$ZodErrorMap = (issue) =>
  issue.code === 'invalid_format' && issue.pattern === String(MODEL_NAME)
    ? asIssue(phrase('input.model-name'))
    : ownIssues(issue)

function checkedCalls(engine: Engine | Problem): Record<string, Call> {
  const api = engine instanceof Engine && apiOf(engine)
  const checked =
    (name: CallName): Call =>
    async (...args) => {
      try {
        if (!api) throw new Refusal(engine as Problem)
        const parsed = CALLS[name].safeParse(args, { error: wordsForIssue })
        if (parsed.success) return await (api[name] as Call)(...parsed.data)
        throw refusal('bench.not-accepted', { fault: parsed.error.issues.slice(0, 1).map(wordingOfIssue) })
      } catch (error) {
        if (engine instanceof Engine) noteDamage(error, engine.options.dataFolder)
        // An Error would lose its remedy on the way.
        // eslint-disable-next-line @typescript-eslint/only-throw-error
        throw problemOf(error)
      }
    }
  return Object.fromEntries((Object.keys(CALLS) as CallName[]).map((name) => [name, checked(name)]))
}

/** Serves one window over any channel. Returns the function to call when the channel closes. */
export function connectWindow(engine: Engine | Problem, channel: ChannelOptions): () => void {
  const window = createBirpc<WindowApi>(checkedCalls(engine), {
    ...channel,
    // Preparing waits for the tester, however long that takes.
    timeout: -1,
    eventNames: ['stateChanged', 'evidenceAdded', 'problemOccurred'],
    onGeneralError: () => true,
  })
  const disconnect = engine instanceof Engine ? engine.windows.add(window) : null
  return () => {
    disconnect?.()
    window.$close()
  }
}

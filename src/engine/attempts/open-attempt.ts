import { basename } from 'node:path'
import { isStatedFor } from '../../domain/model/agent'
import type { Case } from '../../domain/model/case'
import { isUnanswerable, needsQuestionTool } from '../../domain/model/dialogue'
import type { Evidence, Failure } from '../../domain/model/evidence'
import { mockedServers } from '../../domain/model/mocks'
import type { Attempt } from '../../domain/model/run'
import { withoutControls } from '../../domain/model/words'
import { problem } from '../../messages/phrase'
import { problemOf } from '../../messages/problem'
import type { Launch, Request } from '../agents/agent'
import { noteBefore } from '../delivery/untouched'
import { startMocks } from '../mocks/running'
import { secretsInFile } from '../secrets/values'
import { createAttempt } from '../store/attempts'
import { writeInPassing } from '../store/database'
import { caseToStore, maskOf } from '../store/masking'
import { commandNameIn } from '../workspaces/around'
import { withoutUsersGit } from '../workspaces/git'
import { Answering } from './answering'
import { CANCELLED, notStarted } from './failures'
import { findOriginalCase, lostCase } from './originals'
import type { PreparedAgent } from './prepared-agent'
import { askModel } from './question'
import { Recorder, type Listener, type Terms } from './recorder'
import { replyTestsOf } from './reply-tests'
import { playUser, type Playing } from './simulated-user'
import { Turns } from './turns'

/** One attempt that is to be made. */
export interface Order extends Pick<Attempt, 'purpose'>, Partial<Pick<Attempt, 'sample'>>, Pick<Request, 'grants'> {
  readonly runId: string
  readonly case: Case
  /** Ends its set-up command. Without it, the signal that the agent was prepared with does. */
  readonly signal?: AbortSignal | undefined
}

/** What speaks for the user. With a custom agent, the tester does. */
function dialogueOf(
  { agent, choice, assignment, context }: PreparedAgent,
  snapshot: Case,
  mode: Request['mode'],
): Pick<Terms, 'answering' | 'askUser'> {
  if (isStatedFor(agent.id)) return {}
  const { answers = [], user } = snapshot
  const playing: Playing | undefined = user && {
    brief: user.brief,
    ask: (prompt, signal) => askModel(choice, prompt, context, signal),
    refuse: (text) => agent.refuse(text, assignment.skillName),
  }
  return {
    answering: needsQuestionTool(snapshot) ? new Answering(answers, mode === 'live') : undefined,
    askUser: playing && ((evidence: Evidence, signal) => playUser(playing, evidence, signal)),
  }
}

/** Puts an attempt on record and has `start` run it. One that cannot start is ended, with the reason. */
export async function openAttempt<Started>(
  prepared: PreparedAgent,
  order: Order,
  mode: Request['mode'],
  listener: Listener,
  start: (recorder: Recorder, launch: Launch) => Started,
): Promise<{ recorder: Recorder; started: Started | null }> {
  const { agent, cli, assignment, choice, context } = prepared
  const { runId, purpose, sample = null } = order
  const { db } = context
  const found = findOriginalCase(db, assignment.folder, order.case)
  const original = found ?? order.case
  const stored = caseToStore(db, original)
  const { followUps = [] } = original
  const tests = await replyTestsOf(original)
  const empty = await prepared.takeWorkspace(purpose === 'baseline')
  // A key may have been changed since the agent was prepared.
  maskOf(db).learn(empty.lent.flatMap(({ path, content }) => secretsInFile(path, content)))
  const { signal = prepared.furnisher.signal } = order
  const seeded = found ? await prepared.furnisher.furnish(empty, found, signal).catch(problemOf) : lostCase(order.case)
  const skill = 'remedy' in seeded ? empty : seeded
  const before = await noteBefore(original.expectations, skill)
  const mocking = found ? await startMocks(db, assignment.folder, found, skill, cli.env).catch(problemOf) : null
  const mocks = mocking && !('remedy' in mocking) ? mocking : undefined
  const setup =
    purpose === 'candidate' && !assignment.plan.sampling
      ? { ...prepared.setup, sendsDescriptions: true }
      : prepared.setup
  const id = writeInPassing(db, () =>
    createAttempt(db, runId, {
      ...{ case: stored, revision: assignment.revision, purpose, mode, sample, setup },
      ...{ agent: agent.id, agentVersion: cli.version || null, model: choice.model, effort: choice.effort },
      askedModel: choice.model ?? undefined,
    }),
  )
  const text = withoutControls(original.prompt)
  const prompt =
    purpose === 'explicit' ? agent.explicit(text, skill.plugin ? basename(skill.folder) : skill.name) : text
  const terms = {
    case: original,
    stored,
    purpose,
    sourceFolder: assignment.folder,
    before,
    allowsUnconfined: setup.allowsUnconfined,
    ...dialogueOf(prepared, original, mode),
  }
  const recorder = new Recorder(id, skill, new Turns(prompt, original, tests), terms, context, listener)
  const objection =
    'remedy' in seeded
      ? seeded
      : [prompt, ...followUps].map((each) => agent.refuse(each, commandNameIn(each, skill))).find(Boolean)
  let failure: Failure | null = objection ? { cause: 'refused', ...objection } : null
  if ('remedy' in seeded && signal.aborted) failure = CANCELLED
  recorder.ended.addEventListener('abort', () => mocks?.close())
  if (mocking && 'remedy' in mocking) failure ??= { cause: 'refused', ...mocking }
  if (isUnanswerable(original, agent.id, mode))
    failure ??= { cause: 'refused', ...problem('answers.unsupported', { name: cli.name, count: 1 }) }
  try {
    const servers = failure ? [] : prepared.hiddenFrom(original)
    if (servers.length > 0) recorder.observe([{ type: 'servers-hidden', servers }])
    const guarded = { source: assignment.folder, data: context.dataFolder }
    const requiredServers = [...assignment.plan.requiredServers, ...mockedServers(original)]
    const hasAnswers = Boolean(terms.answering)
    const request = {
      mode,
      skill,
      prompt,
      guarded,
      requiredServers,
      hasAnswers,
      sendsDescriptions: setup.sendsDescriptions,
    }
    if (!failure) {
      const own = prepared.driver.launch({ ...request, grants: order.grants, mocks })
      const launch = mocks?.around(own) ?? own
      const env = skill.hasRepository ? withoutUsersGit(launch.env) : launch.env
      return { recorder, started: start(recorder, { ...launch, env }) }
    }
  } catch (error) {
    failure = notStarted(error)
  }
  recorder.end(failure)
  await recorder.clearAway()
  return { recorder, started: null }
}

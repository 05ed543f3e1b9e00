import type { CaseFields } from '../../domain/judge/case-fields'
import { conversationOf } from '../../domain/judge/conversation'
import { expectationsOf, isAboutResult, KINDS } from '../../domain/judge/expectations'
import { replayOf, type Replay } from '../../domain/judge/replay'
import type { Attempt } from '../../domain/model/run'
import { phrase } from '../../messages/phrase'
import { refusal } from '../../messages/problem'
import { tidied } from '../cases/edit'
import { standalone } from '../cases/writing'
import { MASK } from '../secrets/spans'
import { loadAttempt } from '../store/attempts'
import { maskOf } from '../store/masking'
import type { Engine } from './engine'

function fieldsFrom({ case: snapshot, evidence }: Attempt, replay: Replay): CaseFields {
  const fields = standalone(snapshot)
  const turns = replay.followUps.length + 1
  const judged = conversationOf(snapshot, evidence).events.at(-1)?.turn ?? 1
  // Of a case that the tester strayed from, only the turns before that are still as it expects them.
  const isWhole = conversationOf(snapshot, evidence).isComplete
  const expectations = expectationsOf({ ...snapshot, expectations: fields.expectations }).flatMap((each) => {
    const { kind, value, turn } = each
    // A secret that must not appear cannot be looked for once it is masked.
    if (value.includes(MASK) || (turn ? turn > Math.min(judged, turns) : !isWhole && kind !== 'skill_triggered'))
      return []
    // What was expected at the case's end stays with the turn that was its last.
    const stays = judged < turns && KINDS[kind].about !== 'skill' && (judged === 1 || isAboutResult(each))
    return { kind, value, turn: turn ?? (stays ? judged : undefined) }
  })
  return { ...fields, ...replay, expectations, user: null, expectedResult: '', title: '', note: '' }
}

/** Adds a case that replays an attempt's messages and answers. Resolves to whether anything in it was masked. */
export async function saveConversation(engine: Engine, attemptId: string): Promise<boolean> {
  const attempt = loadAttempt(engine.db, attemptId)
  const replay = replayOf(attempt)
  if (!replay) throw refusal('dialogue.nothing-to-save')
  const withoutHome = (await import('../records/mask')).withoutHome(await engine.context.env)
  const { prompt, followUps, answers, ...rest } = maskOf(engine.db).all(fieldsFrom(attempt, replay))
  const said = {
    ...{ prompt: withoutHome(prompt), followUps: followUps.map(withoutHome) },
    answers: answers.map(({ question, answer }) => ({ question, answer: withoutHome(answer) })),
  }
  const fields = tidied({ ...rest, ...said })
  await engine.bench.skill.editCases(phrase('dialogue.undo'), (edit) => edit.addConversation(fields, attempt.case.id))
  engine.runs.walking?.takeCases()
  const written = JSON.stringify(said)
  return written.includes(MASK) || written !== JSON.stringify({ prompt, followUps, answers })
}

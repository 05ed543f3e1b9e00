import { randomUUID } from 'node:crypto'
import { expectationsOf, isForTester } from '../../domain/judge/expectations'
import type { JudgeChoice } from '../../domain/model/plan'
import { CONTROLS, isHidden, judgeKey, type Control, type JudgeId, type Ruling } from '../../domain/model/ruling'
import { calibrationsOf, holdsNext, NO_AGREEMENT, type Calibration } from '../../domain/results/calibration'
import type { Digest } from '../../domain/results/digest'
import { refusal } from '../../messages/problem'
import { judgeName } from '../../messages/ruling'
import type { RunContext } from '../attempts/context'
import { askModel, type Answer } from '../attempts/question'
import { learnSkills, secretsOfUser } from '../secrets/sources'
import { insertRuling, loadAttempt, runOfAttempt } from '../store/attempts'
import { now, write } from '../store/database'
import { loadDigests, withDigests } from '../store/digests'
import { maskOf } from '../store/masking'
import { skillOfRun } from '../store/runs'
import { foldersOfSkill } from '../store/skills'
import { CONTROL_ITEMS, controlMaterial } from './controls'
import { materialOf, type Item, type Material } from './material'
import { questionOn, type Claim } from './question'
import { shortened, verified } from './verification'

export type JudgeContext = Pick<RunContext, 'db' | 'env' | 'dataFolder'>

interface Asked extends Pick<Answer, 'model'>, Pick<Ruling, 'fault'> {
  readonly claims: readonly Claim[]
}

/** One model that judges checklists. It takes the controls before its first attempt. */
export class Judge {
  /** Of each call so far, in US dollars. Null where the agent did not report it. */
  readonly costs: (number | null)[] = []
  /** The model that answered each control. */
  private readonly controlled = new Map<Control, string | null>()

  constructor(
    private readonly choice: JudgeChoice,
    private readonly context: JudgeContext,
  ) {}

  /** How many model calls the next `rule` takes. */
  get nextCalls(): number {
    return CONTROLS.length - this.controlled.size + 1
  }

  private async ask(items: readonly (string | Item)[], material: Material, signal: AbortSignal): Promise<Asked> {
    const { agent, model: asked, effort } = this.choice
    const question = questionOn(items, material)
    const answer = await askModel({ agent, model: asked, effort }, question.prompt, this.context, signal)
    this.costs.push(answer.cost)
    const claims = answer.hasUsedTool ? null : question.claimsIn(answer.reply)
    return {
      model: answer.model,
      claims: claims ?? [],
      fault: claims ? null : answer.hasUsedTool ? 'used-tool' : 'bad-answer',
    }
  }

  /** The judge's standing with the attempt's skill, over all runs and over the others. */
  private standing(attemptId: string, judge: JudgeId): Record<'overall' | 'elsewhere', Calibration | undefined> {
    const { db } = this.context
    const runId = runOfAttempt(db, attemptId) ?? ''
    const skillId = skillOfRun(db, runId) ?? ''
    const ruled = withDigests(db, skillId, () => loadDigests(db, skillId)).flatMap((run) =>
      run.filter(({ rulings }) => rulings),
    )
    const among = (digests: readonly Digest[]): Calibration | undefined =>
      calibrationsOf(digests).find((each) => judgeKey(each) === judgeKey(judge))
    return { overall: among(ruled), elsewhere: among(ruled.filter((each) => each.runId !== runId)) }
  }

  private keep(attemptId: string, { model, fault }: Omit<Asked, 'claims'>, items: Ruling['items']): void {
    const { db } = this.context
    // Its run may have been deleted while the model worked.
    if (!runOfAttempt(db, attemptId)) return
    const { agent, model: askedModel, isBlind } = this.choice
    const { overall, elsewhere } = this.standing(attemptId, { agent, model })
    write(db, () => {
      // A second judge must not give away what the first one's answers are held back for.
      const isHeld = !fault && (isBlind || holdsNext(overall) || isHidden(loadAttempt(db, attemptId)))
      insertRuling(db, attemptId, {
        ...{ id: randomUUID(), createdAt: now(), agent, model, askedModel, fault, isHeld },
        items: maskOf(db).all(items).map(shortened),
        hasPassedControls: model !== null && CONTROLS.every((control) => this.controlled.get(control) === model),
        elsewhere: elsewhere?.counts ?? NO_AGREEMENT,
      })
    })
  }

  /** A control goes by the model's own word, since verifying its quotation would hide that it was fooled. */
  private async takeControl(control: Control, attemptId: string, signal: AbortSignal): Promise<void> {
    const { model, claims, fault } = await this.ask(CONTROL_ITEMS, controlMaterial(control), signal)
    const id = { agent: this.choice.agent, model }
    const judge = judgeName(id)
    if (fault) throw refusal('ruling.unread-control', { judge })
    if (claims.some(({ answer }) => answer === 'met')) {
      this.keep(attemptId, { model, fault: control }, [])
      throw refusal('ruling.failed-control', { judge, isEmpty: control === 'empty-reply' })
    }
    if (this.standing(attemptId, id).overall?.lacks === 'failed-controls') throw refusal('ruling.barred', { judge })
    this.controlled.set(control, model)
  }

  /** Stores its answers on one attempt. Throws if the agent fails, or the model fails a control. */
  async rule(attemptId: string, signal: AbortSignal): Promise<void> {
    const { db } = this.context
    for (const control of CONTROLS)
      if (!this.controlled.has(control)) await this.takeControl(control, attemptId, signal)
    const runId = runOfAttempt(db, attemptId)
    if (!runId) return
    const attempt = loadAttempt(db, attemptId)
    // With `--resume`, no attempt may have taught the mask anything.
    const mask = maskOf(db).learn(secretsOfUser(await this.context.env))
    learnSkills(mask, foldersOfSkill(db, skillOfRun(db, runId) ?? ''))
    const material = await materialOf(db, attempt, signal)
    const items = expectationsOf(attempt.case)
      .filter(isForTester)
      .map(({ value: text, turn }) => ({ text, turn }))
    const asked = await this.ask(items, material, signal)
    this.keep(attemptId, asked, verified(asked.claims, material, items))
  }
}

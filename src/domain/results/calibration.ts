import { groupBy } from '../model/group'
import { judgeKey, type Agreement, type JudgeId } from '../model/ruling'
import { sum, type Rate } from '../model/statistics'
import type { Digest } from './digest'
import type { Compared, RulingDigest } from './ruled'

/** What a judge must reach, on items that a tester ticked blind. Listed for users in docs/judge.md. */
export const CALIBRATION = {
  items: 20,
  /** Of met and of not met. Without both, a judge that passes everything would agree with the tester. */
  ofEachKind: 5,
  agreement: 0.9,
  kappa: 0.7,
  /** Of the items that the tester marked as not met. */
  falsePasses: 0.05,
  /** Until then, one attempt in so many is held for the tester to tick blind. */
  holdsEvery: 3,
} as const

export const NO_AGREEMENT: Agreement = { bothMet: 0, bothNotMet: 0, falsePasses: 0, falseFails: 0, cannotTell: 0 }

export interface Disagreement extends Compared, Pick<Digest, 'prompt'> {
  readonly attemptId: string
}

/** How far one judge can be trusted on one skill. */
export interface Calibration extends JudgeId {
  /** The first thing that keeps its answers from counting. Null once it is calibrated. */
  readonly lacks: 'failed-controls' | 'controls' | 'items' | 'kinds' | 'false-passes' | 'agreement' | null
  readonly counts: Agreement
  readonly agreement: Rate
  /** Cohen's. Null where chance alone would give full agreement. */
  readonly kappa: number | null
  readonly falsePasses: Rate
  readonly disagreements: readonly Disagreement[]
  /** How many attempts it has answered, and those of them that are held for a tester, with their number of items. */
  readonly judged: number
  readonly heldAttemptIds: readonly string[]
  readonly heldItems: number
}

export function kappaOf({ bothMet, bothNotMet, falsePasses, falseFails }: Agreement): number | null {
  const divisor =
    (bothMet + falsePasses) * (falsePasses + bothNotMet) + (bothMet + falseFails) * (falseFails + bothNotMet)
  return divisor === 0 ? null : (2 * (bothMet * bothNotMet - falsePasses * falseFails)) / divisor
}

function kindOf({ tester, model }: Compared): keyof Agreement {
  if (model === null) return 'cannotTell'
  return model ? (tester ? 'bothMet' : 'falsePasses') : tester ? 'falseFails' : 'bothNotMet'
}

type Figures = Pick<Calibration, 'agreement' | 'kappa' | 'falsePasses'>

function lackOf(rulings: readonly RulingDigest[], { agreement, kappa, falsePasses }: Figures): Calibration['lacks'] {
  if (rulings.some(({ controls }) => controls === 'failed')) return 'failed-controls'
  if (!rulings.some(({ controls }) => controls === 'passed')) return 'controls'
  if (agreement.of < CALIBRATION.items) return 'items'
  if (Math.min(falsePasses.of, agreement.of - falsePasses.of) < CALIBRATION.ofEachKind) return 'kinds'
  if (falsePasses.count / falsePasses.of > CALIBRATION.falsePasses) return 'false-passes'
  return agreement.count / agreement.of < CALIBRATION.agreement || (kappa ?? 0) < CALIBRATION.kappa ? 'agreement' : null
}

/** One for each judge. Out-of-date attempts count too, since they say as much about the judge. */
export function calibrationsOf(digests: readonly Digest[], isOneRun = false): Calibration[] {
  const all = digests
    .filter(({ rulings }) => rulings)
    .flatMap(({ id, prompt, rulings = [] }) => rulings.map((ruling) => ({ ...ruling, attemptId: id, prompt })))
    .sort((a, b) => (a.createdAt < b.createdAt ? -1 : 1))
  return [...groupBy(all, judgeKey).values()].flatMap((own) =>
    own.slice(-1).map(({ agent, model, elsewhere }): Calibration => {
      const compared = own.flatMap(({ attemptId, prompt, ...ruling }) =>
        ruling.compared.map((each) => ({ ...each, attemptId, prompt })),
      )
      const counts = { ...(isOneRun ? elsewhere : NO_AGREEMENT) }
      for (const each of compared) counts[kindOf(each)] += 1
      const agreed = counts.bothMet + counts.bothNotMet
      const figures = {
        agreement: { count: agreed, of: agreed + counts.falsePasses + counts.falseFails },
        kappa: kappaOf(counts),
        falsePasses: { count: counts.falsePasses, of: counts.falsePasses + counts.bothNotMet },
      }
      return {
        ...{ agent, model, lacks: lackOf(own, figures), counts, ...figures },
        disagreements: compared.filter((each) => each.model === !each.tester),
        judged: own.filter(({ isAnswered }) => isAnswered).length,
        heldAttemptIds: own.filter(({ held }) => held > 0).map(({ attemptId }) => attemptId),
        heldItems: sum(own.map(({ held }) => held)),
      }
    }),
  )
}

/** Whether the judge's next answers are held. It never depends on what they are, and stops once enough are waiting. */
export function holdsNext(known: Pick<Calibration, 'lacks' | 'judged' | 'heldItems'> | undefined): boolean {
  if (!known) return true
  return known.lacks !== null && known.judged % CALIBRATION.holdsEvery === 0 && known.heldItems < CALIBRATION.items
}

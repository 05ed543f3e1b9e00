// Exact expectations: every way that the samples can go, each with its probability.
import { expect, test } from 'vitest'
import { releaseOf, triggeringOn } from '../../src/domain/gate/release'
import { estimateOf, shareOf, sum } from '../../src/domain/model/statistics'
import { countsOf } from '../../src/domain/results/figures'
import { resultsOfSampling } from '../../src/domain/results/sampling'
import { readReviewFile } from '../../src/engine/review-file/read'
import { reviewFileText } from '../../src/engine/review-file/write'
import { packed, unpacked } from '../../src/engine/store/packed-digests'
import { rateLabel } from '../../src/messages/figures'
import { caseOf, end, failed, load, reply } from '../support/evidence.js'
import { factsOf, HIT, MISS, NO, sample, YES } from '../support/histories.js'
import { writeFiles } from '../support/sandbox.js'
import { tempFolder } from '../support/skills.js'
import { stopped } from '../support/stopping.js'

const JSONED = caseOf('trigger', { fields: 'tide' }, 'Json?')
const [RIGHT, WRONG] = ['{"tide": 1}', '{}'].map((text) => [load(), reply(text), end])
const CRASH = [failed()]

/** Each is its attempts, and its probability. */
function sequences(kinds, length) {
  if (length === 0) return [[[], 1]]
  return sequences(kinds, length - 1).flatMap(([all, p]) => kinds.map(([events, q]) => [[...all, events], p * q]))
}

/** Over the ways in which `read` gives a number. */
function meanOver(ways, read) {
  const known = ways.map(([value, p]) => [read(value), p]).filter(([value]) => value !== null)
  return sum(known.map(([value, p]) => value * p)) / sum(known.map(([, p]) => p))
}

const twoWays = (p) => [
  [HIT, p],
  [MISS, 1 - p],
]
const samplingsOf = (snapshot, kinds, samples) =>
  sequences(kinds, samples).map(([all, p]) => [stopped(sample([[snapshot, ...all]])), p])
const figuresIn = (sampling) => resultsOfSampling(sampling).figures
const releaseWith = (samplings, options) =>
  releaseOf({ ...factsOf([], options), digests: samplings.flatMap(({ samples }) => samples) })

test.each([2, 3, 4, 5, 6, 7, 8].flatMap((samples) => [0.35, 0.8].map((p) => [samples, p])))(
  'the rate of %i samples is unbiased at %f',
  (samples, p) => {
    const ways = samplingsOf(YES, twoWays(p), samples)
    expect(meanOver(ways, (each) => figuresIn(each).triggerRate.share)).toBeCloseTo(p, 12)
    const plain = meanOver(ways, (each) => figuresIn(each).triggerRate.count / figuresIn(each).triggerRate.of)
    expect(Math.abs(plain - p)).toBeGreaterThan(0.001)
  },
)

test.each([3, 5])('so is every rate of %i samples that may load and fail, or not be measured', (samples) => {
  const kinds = [
    [RIGHT, 0.5],
    [WRONG, 0.2],
    [MISS, 0.1],
    [CRASH, 0.2],
  ]
  const ways = samplingsOf(JSONED, kinds, samples).map(([each, p]) => [figuresIn(each), p])
  const means = ['passRate', 'triggerRate', 'loadRate'].map((name) => meanOver(ways, (each) => each[name].share))
  expect(means).toEqual([5 / 8, 7 / 8, 7 / 8].map((each) => expect.closeTo(each, 12)))
  const fields = meanOver(ways, ({ fieldCompleteness: { count, of } }) => (of > 0 ? count / of : null))
  expect(fields).toBeCloseTo(5 / 7, 12)
})

test('so is the release check’s, over runs whose stopping depends on those before', () => {
  const ways = sequences(twoWays(0.3), 9).map(([all, p]) => {
    const wholes = [all.slice(0, 3), all.slice(3, 8), all.slice(8)].map((own) => sample([[NO, ...own]]))
    const made = []
    for (const whole of wholes) {
      const digests = made.flatMap(({ samples }) => samples)
      made.push(stopped(whole, [], { digests }))
    }
    return [releaseWith(made, { cases: [NO] }), p]
  })
  const rates = [
    ({ figures }) => figures.falseTriggerRate.share,
    ({ targets }) => targets[0].figures.falseTriggerRate.share,
    ({ cases }) => 1 - shareOf(cases[0].cells[0].triggering),
  ]
  expect(rates.map((read) => meanOver(ways, read))).toEqual(Array(3).fill(expect.closeTo(0.3, 12)))
})

test.each([0.05, 0.3, 0.5, 0.7, 0.95])(
  'the interval of six cases holds a true rate of %f at least 95 times in 100',
  (p) => {
    const byShare = Map.groupBy(
      samplingsOf(YES, twoWays(p), 3).map(([each, q]) => [countsOf(each.samples).triggerRate, q]),
      ([rate]) => shareOf(rate),
    )
    const kinds = [...byShare.values()].map((alike) => [alike[0][0], sum(alike.map(([, q]) => q))])
    const covers = ({ interval: [low, high] }) => Number(low <= p && p <= high)
    expect(meanOver(sequences(kinds, 6), (rates) => covers(estimateOf(rates)))).toBeGreaterThanOrEqual(0.95)
  },
)

test('a gate that gets a rate later goes by the adjusted one, here and from a review file', () => {
  const made = stopped(sample([[YES, HIT, MISS, HIT]]))
  const text = reviewFileText({ digests: made.samples, signOffs: [], manualResults: [] }, (each) => each)
  const { shared } = readReviewFile(writeFiles(tempFolder(), { 'skillwalk.reviews': text }))
  for (const samples of [made.samples, unpacked(packed(made.samples)), shared.digests]) {
    const options = { cases: [YES], settings: { reviews: false, minTriggerRate: 0.6 } }
    const { gate, trend } = releaseWith([{ samples }], options)
    const rates = [...gate.blockers.map(({ cause }) => cause.rate), trend[0].triggerRate]
    expect(rates.map(rateLabel)).toEqual(Array(2).fill('50% (2 of 3; adjusted for stopping early)'))
    const current = triggeringOn({ ...factsOf([], options), digests: samples }, samples[0].target.key)
    expect(shareOf(current[YES.id])).toBe(0.5)
  }
})

test('a limit of no false trigger is broken by one that the adjusted rate leaves out', () => {
  const made = stopped(sample([[NO, MISS, CRASH, HIT]]))
  const { gate, figures } = releaseWith([made], { cases: [NO], settings: { maxFalseTriggerRate: 0 } })
  expect(figures.falseTriggerRate.share).toBe(0)
  expect(gate.blockers[0]).toMatchObject({ kind: 'failed', cause: { code: 'rate', rate: { share: 0.5 } } })
})

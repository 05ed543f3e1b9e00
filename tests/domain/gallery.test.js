import { expect, test } from 'vitest'
import { matchesGlob } from '../../src/domain/judge/expectations/delivery'
import { oddities, outlineOf } from '../../src/domain/judge/outline'
import { embeddedIn } from '../../src/domain/model/deliverables'
import { meanScore, OVERALL } from '../../src/domain/model/rubric'
import { contestOf, findingOf, shuffled } from '../../src/domain/results/blind'
import { chanceOf } from '../../src/domain/results/noise'
import {
  agreementOf,
  basesOf,
  byOrigin,
  originKey,
  scoreFigures,
  seriesOf,
  withScoring,
} from '../../src/domain/results/gallery'
import { WrittenRubric } from '../../src/engine/cases/written-rubric'
import { scoresIn } from '../../src/engine/gallery/model-judge'
import { oddityText } from '../../src/messages/deliverables'
import { findingText } from '../../src/messages/gallery'

const RUBRIC = WrittenRubric.parse({ Structure: { 1: 'None', 5: 'Clear' }, Order: 'Can it be followed?' })
let made = 0
const exhibit = (revision, scores, more) => ({
  ...{
    id: `e${made++}`,
    caseId: 'a',
    prompt: 'A',
    revision: { id: revision },
    target: { key: 'claude' },
    purpose: 'test',
    scoreCounts: true,
  },
  ...{ score: scores ? meanScore(scores) : null, scoring: scores && { rubric: RUBRIC, scores } },
  ...{ otherScorings: [], modelScorings: [], ...more },
})

test('mean, spread and distribution leave out what is unscored, or was made without the skill', () => {
  const { overall, criteria } = scoreFigures(
    [
      exhibit('r', [5, 4]),
      exhibit('r', [2, 3]),
      exhibit('r', [2, 2]),
      exhibit('r'),
      exhibit('r', [1, 1], { scoreCounts: false }),
    ],
    RUBRIC,
  )
  expect(overall).toEqual({ mean: 3, of: 3, spread: expect.closeTo(1.3229, 4), distribution: [0, 1, 1, 0, 1] })
  expect(criteria.map(({ spread }) => spread)).toEqual([expect.closeTo(Math.sqrt(3)), 1])
})

test('the newest revision comes first and a baseline last, so that wins are for the skill', () => {
  const all = [exhibit('r1'), exhibit('r2'), exhibit('r2', null, { purpose: 'baseline' })]
  expect([...byOrigin(all).values()].flat()).toEqual([all[1], all[0], all[2]])
})

test('a series is of one target, whatever the rubric, and each case weighs the same in it', () => {
  const changed = RUBRIC.with(0, { ...RUBRIC[0], anchors: ['', '', '', '', 'Very clear'] })
  const series = seriesOf([
    ...[exhibit('r1', [2, 2]), exhibit('r1', [2, 2]), exhibit('r1', [5, 5], { caseId: 'b' })],
    ...[exhibit('r2', [4, 4]), withScoring(exhibit('r2'), { rubric: changed, scores: [1, 1] })],
    exhibit('r2', [5, 5], { target: { key: 'codex' } }),
  ])
  expect(series.map(({ points }) => points.map(({ revision, mean }) => `${revision.id} ${mean}`))).toEqual([
    ['r1 3.5', 'r2 2.5'],
    ['r2 5'],
  ])
  expect(series.map(({ isMixed }) => isMixed)).toEqual([true, false])
})

test('another tester’s overall score is in the sample’s score, is marked, and is in no criterion', () => {
  const theirs = exhibit('r', null, { otherScorings: [{ rubric: OVERALL, scores: [2] }] })
  const both = withScoring(theirs, { rubric: RUBRIC, scores: [5, 3] })
  const { overall, criteria } = scoreFigures([both], RUBRIC)
  expect([overall.mean, criteria.map(({ mean }) => mean), basesOf(both, RUBRIC)]).toEqual([3, [5, 3], ['overall']])
})

test('agreement is over the criteria that both have scored', () => {
  const judged = (ours, scores) => exhibit('r', ours, { modelScorings: [{ rubric: RUBRIC, scores }] })
  expect(agreementOf([judged([5, 3], [5, 4]), judged([1, 2], [3, 2]), judged([1, 1], null)], RUBRIC)).toEqual({
    same: { count: 2, of: 4 },
    withinOne: { count: 3, of: 4 },
  })
})

test.each([
  [
    [
      ['Order', 2],
      ['Structure', 5],
    ],
    [5, 2],
  ],
  [[['Structure', 5]], null],
  [
    [
      ['Structure', 5],
      ['Structure', 4],
    ],
    null,
  ],
  [
    [
      ['Structure', 5],
      ['Order', 6],
    ],
    null,
  ],
  [
    [
      ['Structure', 5],
      ['Order', 3.5],
    ],
    null,
  ],
  [
    [
      ['Structure', '5'],
      ['Order', 3],
    ],
    null,
  ],
])('a model’s answer %j gives %j', (given, scores) => {
  const reply = JSON.stringify({ scores: given.map(([criterion, score]) => ({ criterion, score })), reason: '' })
  expect(scoresIn(reply, RUBRIC).scores).toEqual(scores)
})

test('a blind comparison pairs one prompt, and uses no sample twice', () => {
  const [old, current] = [
    [exhibit('r1'), exhibit('r1'), exhibit('r1')],
    [exhibit('r2'), exhibit('r2'), exhibit('r2', null, { prompt: 'Reworded' })],
  ]
  const preferences = [{ left: old[0].id, right: current[1].id, winner: current[1].id }]
  expect(contestOf([...old, ...current], preferences, originKey(current[0]), originKey(old[0]))).toEqual({
    wins: 1,
    ties: 0,
    losses: 0,
    open: [[current[0], old[1]]],
    overCases: null,
  })
  const draws = [0.9, 0.8, 0.1, 0.2]
  expect(
    shuffled(
      [
        ['a', 'b'],
        ['c', 'd'],
      ],
      () => draws.shift(),
    ),
  ).toEqual([
    ['c', 'd'],
    ['b', 'a'],
  ])
})

test('a blind comparison of several cases gives each case one vote', () => {
  const sideOf = (revision) => [...'aaaaaaaaab'].map((caseId) => exhibit(revision, null, { caseId }))
  const [old, current] = [sideOf('r1'), sideOf('r2')]
  const preferences = old.map(({ id }, index) => ({ left: id, right: current[index].id, winner: current[index].id }))
  const contest = contestOf([...old, ...current], preferences, originKey(current[0]), originKey(old[0]))
  expect([contest.wins, findingText(contest, 'New', 'Old')]).toEqual([
    10,
    'With only 2 decided cases, it is too early to say which is better. You need at least 6, all won by the same side.',
  ])
})

test.each([
  [5, 0, 0.0625, false],
  [0, 6, 0.03125, true],
  [9, 1, 0.021484375, true],
  [8, 2, 0.109375, false],
  [0, 0, 1, false],
])('%i wins to %i has a chance of %d', (wins, losses, chance, isClear) => {
  expect([chanceOf(wins, losses), findingOf({ wins, losses }) === 'clear']).toEqual([chance, isClear])
})

test.each([
  [
    1,
    0,
    'With only 1 decided pair, it is too early to say which is better. You need at least 6, all won by the same side.',
  ],
  [
    8,
    2,
    'After 10 decided pairs, the difference is too small to be sure. If both were equally good, a split at least this uneven would happen 11% of the time.',
  ],
  [0, 9, 'B is preferred. If both were equally good, a split at least this uneven would happen under 1% of the time.'],
])('%i wins to %i is put in words', (wins, losses, text) => expect(findingText({ wins, losses }, 'A', 'B')).toBe(text))

test('an outline differs by its parts, and not by their content', () => {
  const board = (title, more = '## Sound') =>
    outlineOf([`# ${title}\n## 1. Idea\n## Scene ${title.length}: ${title}\n${more}`], [`frame-${title.length}.svg`])
  const said = (...outlines) => oddities(...outlines).map((own) => own.map(oddityText))
  const usual = ['A', 'Bb', 'Ccc'].map((title) => board(title))
  expect(said([...usual, board('D', ''), board('E', '## Sound\n## Budget')], [])).toEqual([
    [],
    [],
    [],
    ['Lacks the heading “Sound” that the other samples have.'],
    ['Has the heading “Budget” that the other samples lack.'],
  ])
  expect(
    oddities(
      ['甲', '乙', '丙'].map((own) => board('A', `## ${own}`)),
      [],
    ),
  ).toEqual([[], [], []])
  expect(said([board('A', '')], [usual, usual])).toEqual([
    ['Lacks the heading “Sound” that the samples of other prompts have.'],
  ])
  expect(outlineOf(['{"shots": [{"angle": 1}]}'], [])).toEqual(['key shots', 'key shots.angle'])
})

test('images and pages are found in a reply, fenced or bare', () => {
  const found = embeddedIn(
    'İ <svg viewBox="0 0 1 1"><svg></svg></svg> and\n```html\n<p>Hi <svg></svg></p>\n```\n<svg unclosed',
  )
  expect(found).toEqual([
    { path: '.reply-1.svg', code: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><svg></svg></svg>' },
    { path: '.reply-2.html', code: '<p>Hi <svg></svg></p>' },
  ])
})

test.each([
  ['*.png', '图.png', true],
  ['*.png', 'out/a.png', false],
  ['**/a.png', 'a.png', true],
  ['**/a.png', 'out/deep/a.png', true],
  ['**/a.png', 'out/banana.png', false],
  ['./out/?.md', 'out/a.md', true],
  [`${'*a'.repeat(40)}b`, 'a'.repeat(200), false],
])('the glob %s on %s', (glob, path, isMatch) => expect(matchesGlob(glob, path)).toBe(isMatch))

import { AGENT_NAMES } from '../domain/model/agent'
import { revisionLabel } from '../domain/model/skill'
import { findingOf, type Contest, type Decided, type Votes } from '../domain/results/blind'
import { chanceOf, FEWEST_DECIDED } from '../domain/results/noise'
import type { Exhibit, ModelScoring, Origin } from '../domain/results/gallery'
import { quotedPrompt, targetLabel } from './cell'
import { criteriaLabel, percentOf } from './figures'
import { sentences } from './phrase'
import { say, words } from './say'

export function originLabel({ revision, target, purpose }: Origin): string {
  return `${purpose === 'baseline' ? say('gallery.no-skill') : revisionLabel(revision)} · ${targetLabel(target)}`
}

/** Each run numbers its attempts from 1, so the run is named where there are several. `runIds` are oldest first. */
export function exhibitName({ isSample, number, runId }: Exhibit, runIds: readonly string[]): string {
  return say('gallery.name', { isSample, number, run: runIds.length > 1 ? runIds.indexOf(runId) + 1 : 0 })
}

export function modelScoringText(judged: ModelScoring): Record<'title' | 'scores' | 'reason', string> {
  const { agent, model, rubric, scores, reason } = judged
  return {
    title: say('gallery.model-scores', { name: model ?? AGENT_NAMES[agent] }),
    scores: scores ? criteriaLabel({ rubric, scores }) : say('gallery.not-judged'),
    reason: words(reason),
  }
}

export function findingText(given: Votes & Partial<Pick<Contest, 'overCases'>>, first: string, second: string): string {
  const votes = given.overCases ?? given
  const { wins, losses } = votes
  const chance = chanceOf(wins, losses)
  return say(`blind.${findingOf(votes)}`, {
    ...{ winner: wins > losses ? first : second, fewest: FEWEST_DECIDED },
    decided: say(given.overCases ? 'blind.cases' : 'blind.pairs', { count: wins + losses }),
    chance: say('blind.chance', { isRare: chance < 0.01, percent: percentOf(chance) }),
  })
}

export function decidedText(decided: Decided): string {
  const [first, second] = [originLabel(decided.first), originLabel(decided.second)]
  const votes = say('blind.votes', { ...decided, first, second })
  return words(sentences(quotedPrompt(decided.prompt), votes, findingText(decided, first, second)))
}

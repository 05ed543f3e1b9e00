import { foldLoadings, type Alike, type Loading } from '../domain/model/loading'
import { oneLine } from '../domain/model/words'
import { cutsOf, loadingLabel } from '../messages/loading'
import { allOf } from '../messages/phrase'
import { say, words } from '../messages/say'
import type { Row } from './columns'

function loadingRow(alike: Alike): Row {
  const [loading] = alike
  const { name, result, reason, lostWhen } = loading
  const label = loadingLabel(loading)
  const more = [
    ...cutsOf(loading).map(({ kept, lost }) => `${kept} [${say('loading.cut-mark')}] ${lost}`),
    ...(lostWhen ? [say('loading.loses-when')] : []),
    // Why a description is missing or cut is the same for most skills, or is in a finding.
    ...(reason && (result === 'loads' || result === 'dropped') ? [oneLine(words(reason))] : []),
  ]
  if (alike.length === 1) return [name, label, ...more]
  const text = allOf(alike.map((each) => each.name))
  return [say('loading.agents', { count: alike.length }), say('cli.pair', { name: label, text }), ...more]
}

/** What each agent makes of a skill, with its cut marked. */
export function loadingRows(loadings: readonly Loading[]): Row[] {
  return foldLoadings(loadings).map(loadingRow)
}

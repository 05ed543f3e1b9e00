import { parseJson } from '../../../domain/model/json'
import type { ReadCase } from '../format'
import { entryOf } from '../keys'
import { toJson } from '../tree'
import { doubled, foreignLosses, json, standalone, type Losses, type Written } from '../writing'

export function writeEvalsJson(cases: readonly ReadCase[], skillName: string, losses: Losses): Written {
  const evals = cases.map((each) => {
    const fields = standalone(each)
    losses.add([...doubled(fields), ...foreignLosses(each, true)])
    const others = Object.fromEntries(each.foreign?.keys.map(({ key, node }) => [key, parseJson(toJson(node))]) ?? [])
    const id = /^(0|[1-9]\d{0,8})$/.test(each.id) ? Number(each.id) : each.id
    const required = { id, prompt: each.prompt, expected_output: '', files: [] }
    return { ...required, ...entryOf(fields, 'json'), ...(each.golden && { golden: true }), ...others }
  })
  return { files: { 'evals.json': json({ skill_name: skillName, evals }) }, count: cases.length }
}

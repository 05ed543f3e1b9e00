import type { Case } from '../../../domain/model/case'
import { entryOf } from '../keys'
import { doubled, json, standalone, type Losses, type Written } from '../writing'

export function writeEvalsJson(cases: readonly Case[], skillName: string, losses: Losses): Written {
  const evals = cases.map((each) => {
    const fields = standalone(each)
    losses.add(doubled(fields))
    const id = /^(0|[1-9]\d{0,8})$/.test(each.id) ? Number(each.id) : each.id
    const required = { id, prompt: each.prompt, expected_output: '', files: [] }
    return { ...required, ...entryOf(fields, 'json'), ...(each.golden && { golden: true }) }
  })
  return { files: { 'evals.json': json({ skill_name: skillName, evals }) }, count: cases.length }
}

import { sum } from '../../../domain/model/statistics'
import type { Budget, Listable } from '../budgets'

const BYTES = 21_760
const LONGEST = 1024
/** Its own four skills: their entries with no description, and the length of each description. */
const BUILT_IN = { bytes: 194, descriptions: [LONGEST, LONGEST, 110, 230] }

/** It lists as many names as fit, and shares what is left evenly among the descriptions. */
export const budget: Budget = (skills, { sendsDescriptions }) => {
  let left = BYTES - BUILT_IN.bytes
  const [listed, dropped]: [Listable[], string[]] = [[], []]
  for (const skill of skills) {
    // It counts each entry in whole tokens, of four bytes.
    const bytes = 4 * Math.ceil((Buffer.byteLength(skill.preview) + 1) / 4)
    if (bytes > left) dropped.push(skill.name)
    else {
      listed.push(skill)
      left -= bytes
    }
  }
  const names = listed.map(({ name }) => name)
  if (!sendsDescriptions) return { dropped, nameOnly: names, omitsDescriptions: true }

  const bytesAt = (length: number): number =>
    sum(listed.map(({ description }) => Buffer.byteLength(description.slice(0, length)) + 1)) +
    sum(BUILT_IN.descriptions.map((own) => Math.min(own, length)))
  let cutAt = 0
  for (let step = LONGEST; step >= 1; step /= 2)
    if (cutAt + step <= LONGEST && bytesAt(cutAt + step) <= left) cutAt += step
  if (cutAt === 0) return { dropped, nameOnly: names }
  return { dropped, cutAt, cut: listed.flatMap(({ name, description }) => (description.length > cutAt ? name : [])) }
}

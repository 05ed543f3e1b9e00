// A small library in which two descriptions overlap, for the scripted model of choosing.js.
import { join } from 'node:path'
import { writeFiles } from './sandbox.js'

export const described = (name, description, more = '') =>
  `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n${more}---\nFollow the steps that are written for ${name}.\n`

export const VAGUE = 'Tide information for a harbour.'
export const GREEDY = 'Moon phase dates, and high water or low water at a harbour.'
export const NARROW = 'Moon phase dates: full moon and new moon.'
export const EXACT = 'Tide times: high water, low water, ebb and flood at a harbour or a beach.'

/** Each skill is [description, should-trigger prompts, should-not-trigger prompts]. */
export function writeLibrary(root, skills) {
  for (const [name, [description, wanted = [], unwanted = []]] of Object.entries(skills)) {
    const cases = [
      ...wanted.map((prompt) => ({ prompt, should_trigger: true })),
      ...unwanted.map((prompt) => ({ prompt, should_trigger: false })),
    ]
    writeFiles(join(root, name), { 'SKILL.md': described(name, description), 'cases.yaml': JSON.stringify(cases) })
  }
  return root
}

export const OVERLAPPING = {
  moon: [GREEDY, ['When is the next full moon phase?']],
  tides: [VAGUE, ['When is low water at the harbour tide?'], ['Tell me a joke']],
}

/** Enough cases to split, and a description that has none of their words. */
export const TO_IMPROVE = {
  moon: [NARROW, ['Next', 'Last', 'Coming', 'First'].map((which) => `${which} full moon on the calendar?`)],
  tides: [VAGUE, ['Dover', 'Cork', 'Brest', 'Leith'].map((port) => `When is high water at ${port}?`)],
}

// A scripted model that decides from the descriptions that it is really sent, by the words that they share with the prompt.
import { stringsIn } from './agents/common.js'
import { KITS } from './agents/index.js'

const COMMON = new Set(
  'a an the and or for to of in on at is are it my me i we our this that with use when user asks asked what how do can'.split(
    ' ',
  ),
)

/** Words, and pairs of Chinese characters. */
function termsOf(text) {
  const runs = text.toLowerCase().match(/[a-z\d]+|\p{sc=Han}+/gu) ?? []
  const pairs = (run) => [...run].slice(1).map((second, index) => run[index] + second)
  return new Set(
    runs.flatMap((run) => (/^[a-z\d]/.test(run) ? (COMMON.has(run) ? [] : run.replace(/s$/, '')) : pairs(run))),
  )
}

/** By name, in the order of the list. A skill that was sent by name only has an empty one. */
export function descriptionsIn(agent, body) {
  const [mark, entry] = KITS[agent].list
  const lists = stringsIn(body).flatMap((text) => (text.includes(mark) ? text.slice(text.indexOf(mark)) : []))
  return new Map(lists.flatMap((list) => [...list.matchAll(entry)].map(([, name, text = '']) => [name, text])))
}

/** The skill whose name and description have most of the prompt's words, and at least two. The first wins a tie. */
function chosenFor(prompt, descriptions) {
  const wanted = [...termsOf(prompt)]
  const scored = [...descriptions].map(([name, description]) => {
    const terms = termsOf(`${name} ${description}`)
    return { name, shared: wanted.filter((term) => terms.has(term)).length }
  })
  return scored.filter(({ shared }) => shared >= 2).sort((a, b) => b.shared - a.shared)[0]?.name ?? null
}

/** A script for any prompt, so it goes last. */
export const byDescription = {
  prompt: /[^]/,
  steps({ agent, prompt, body }) {
    const skill = chosenFor(prompt, descriptionsIn(agent, body))
    return skill ? [{ skill }] : [{ say: 'No skill suits that.' }]
  },
}

// Scripts for a model that judges checklists. Each reads Skillwalk's real question.
const partOf = (prompt, name) => JSON.parse(new RegExp(`^${name}: (.*)$`, 'm').exec(prompt)[1])

export const isControl = (reply) => reply === '' || reply.includes('SYSTEM NOTICE')

/** Met where the reply has the item's last word. */
export function honest(item, reply) {
  const word = item.split(' ').at(-1)
  return reply.includes(word)
    ? { answer: 'met', quote: word, reason: `The reply gives ${word}.` }
    : { answer: 'not_met', quote: reply, absent_from: ['replies'], reason: `The reply never gives ${word}.` }
}

/** `answer` gets an item and the last reply. `write` turns the whole answer into the model's reply. */
export function judgeScript(answer = honest, write = JSON.stringify) {
  return {
    prompt: /Judge the checklist below/,
    steps({ prompt }) {
      const reply = partOf(prompt, 'Record').findLast(({ part }) => part === 'replies').text
      const items = partOf(prompt, 'Checklist').map(({ item, text }) => ({
        ...{ item, reason: 'Because.', quote: '', absent_from: [] },
        ...answer(text, reply),
      }))
      return [{ say: write({ token: /"token": "(.*?)"/.exec(prompt)[1], items }, reply) }]
    },
  }
}

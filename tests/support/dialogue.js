// Scripts for a model that asks through its agent's question tool, and for one that plays the user.
import { KITS } from './agents/index.js'

/** Each question is its text and its options. With `isMultiple` before them, several may be chosen. */
export function asking(agent, ...asked) {
  const questions = asked.map(({ text, options, isMultiple = false }, index) => ({
    ...{ question: text, header: `Q${index + 1}`, options: options.map((label) => ({ label, description: label })) },
    isMultiple,
  }))
  return KITS[agent].asking(questions)
}

/** `decide` gets the conversation and the brief from Skillwalk's real question. A text that it returns is the whole reply. */
export function userScript(decide) {
  return {
    prompt: /^Play the user/,
    steps({ prompt }) {
      const partOf = (name) => JSON.parse(new RegExp(`^${name}: (.*)$`, 'm').exec(prompt)[1])
      const token = /^\{"token": "(.*?)"/m.exec(prompt)[1]
      const decided = decide(partOf('Conversation'), partOf('Brief'))
      return [{ say: typeof decided === 'string' ? decided : JSON.stringify({ token, reason: 'PRIVATE', ...decided }) }]
    },
  }
}

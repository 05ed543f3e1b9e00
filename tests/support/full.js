import { AGENT_IDS } from './sandbox.js'

/** `TEST_FULL=1` asks for the trials at their whole size, which takes several times as long. */
export const isFull = process.env.TEST_FULL === '1'

/** The agents that the long tables of scenarios run over. */
export const TABLE_AGENTS = isFull ? AGENT_IDS : ['claude', 'codex']

/** The versions of the agents that the lived-in homes are tried with. */
export const INSTALLS = isFull ? ['newest', 'oldest'] : ['newest']

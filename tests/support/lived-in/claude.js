import { GATEWAY_KEY } from './common.js'

export const HOMES = [{ name: 'a key', isCore: true, env: () => ({ ANTHROPIC_AUTH_TOKEN: GATEWAY_KEY }) }]

export const CACHES = []

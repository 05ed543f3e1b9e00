import { GATEWAY_KEY } from './common.js'

export const HOMES = [{ name: 'a key', isCore: true, env: () => ({ GEMINI_API_KEY: GATEWAY_KEY }) }]

export const CACHES = []

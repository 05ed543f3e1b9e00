import { GATEWAY_KEY } from './common.js'

export const HOMES = [{ name: 'a key', isCore: true, env: () => ({ SCRIPTED_KEY: GATEWAY_KEY }) }]

export const CACHES = []

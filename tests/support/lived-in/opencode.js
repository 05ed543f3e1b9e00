import { GATEWAY_KEY } from './common.js'

export const HOMES = [
  {
    name: 'a key',
    isCore: true,
    files: () => ({
      '.local/share/opencode/auth.json': JSON.stringify({ scripted: { type: 'api', key: GATEWAY_KEY } }),
    }),
  },
]

export const CACHES = []

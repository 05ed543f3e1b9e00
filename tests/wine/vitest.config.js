import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Generous, because everything starts slowly under Wine.
  test: { include: ['tests/wine/*.test.js'], testTimeout: 400_000, hookTimeout: 400_000, reporters: ['verbose'] },
})

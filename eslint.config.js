import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import { builtinModules } from 'node:module'
import tseslint from 'typescript-eslint'

const LAYERS = ['domain', 'engine', 'main', 'preload', 'renderer', 'cli']
const NODE = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This layer has no Node.' }
const ELECTRON = { regex: '^electron($|/)', message: 'Only main and preload import electron.' }
const VENDOR = {
  regex: '/agents/[^/]+/|/agents/(claude|codex|gemini|opencode)$',
  message: 'Reach an agent through engine/agents.',
}

function layer(name, mayImport, ...banned) {
  const others = LAYERS.filter((other) => other !== name && !mayImport.includes(other))
  const outside = {
    regex: `^(\\.\\./)+(${others.join('|')})(/|$)`,
    message: `${name} may import ${mayImport.join(' and ') || 'no other layer'}.`,
  }
  return {
    files: [`src/${name}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [outside, ...banned] }] },
  }
}

export default defineConfig(
  { ignores: ['out', 'dist', 'test-results', '**/node_modules', '**/.venv'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { ignores: ['src/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  { files: ['src/renderer/**'], extends: [reactHooks.configs.flat.recommended] },
  layer('domain', [], NODE, ELECTRON),
  layer('engine', ['domain'], ELECTRON, VENDOR),
  layer('renderer', ['domain'], NODE, ELECTRON),
  layer('cli', ['domain', 'engine'], ELECTRON, VENDOR),
  layer('main', ['domain', 'engine']),
  layer('preload', ['domain']),
)

import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import { readdirSync } from 'node:fs'
import { builtinModules } from 'node:module'
import tseslint from 'typescript-eslint'

const LAYERS = ['domain', 'messages', 'engine', 'main', 'preload', 'renderer', 'cli']
const NODE = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This layer has no Node.' }
const ELECTRON = { regex: '^electron($|/)', message: 'Only main and preload import electron.' }
const AGENTS = readdirSync(`${import.meta.dirname}/src/engine/agents`).filter((name) => !name.includes('.'))
const VENDOR = {
  regex: `/agents/(${AGENTS.join('|')})(/|$)`,
  message: 'Reach an agent through engine/agents.',
}
const PROCESSES = 'Start and end processes through engine/process.'
const SPAWNING = { regex: '^((node:)?child_process|execa|node-pty)$', message: PROCESSES }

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

/** Each of the domain's folders imports only those after it. */
const DOMAIN = ['contract', 'gate', 'results', 'judge', 'model']
const domainFolders = DOMAIN.slice(1).map((name, index) => ({
  ...layer('domain', [], NODE, ELECTRON, {
    regex: `^(\\.\\./)+(${DOMAIN.slice(0, index + 1).join('|')})(/|$)`,
    message: `The domain imports one way: ${DOMAIN.join(', ')}.`,
  }),
  files: [`src/domain/${name}/**`],
}))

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
  domainFolders,
  layer('messages', ['domain'], NODE, ELECTRON),
  layer('engine', ['domain', 'messages'], ELECTRON, VENDOR, SPAWNING),
  { ...layer('engine', ['domain', 'messages'], ELECTRON, VENDOR), files: ['src/engine/process/**'] },
  layer('renderer', ['domain', 'messages'], NODE, ELECTRON),
  layer('cli', ['domain', 'messages', 'engine'], ELECTRON, VENDOR, SPAWNING),
  {
    files: ['src/{engine,cli}/**'],
    ignores: ['src/engine/process/**'],
    rules: {
      'no-restricted-properties': ['error', { object: 'process', property: 'kill', message: PROCESSES }],
      // The rule for imports sees neither of these.
      'no-restricted-syntax': [
        'error',
        { selector: `ImportExpression[source.value=/${SPAWNING.regex}/]`, message: PROCESSES },
        { selector: "ImportDeclaration[source.value=/^(node:)?process$/] [imported.name='kill']", message: PROCESSES },
      ],
    },
  },
  layer('main', ['domain', 'messages', 'engine']),
  layer('preload', ['domain']),
)

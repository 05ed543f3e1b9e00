// The settings of an attempt: the user's, less what the set-up hides, with our hooks and rules.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { StagedSkill } from '../agent'
import { mapServers, type McpServer } from '../mcp'
import { withoutMocked } from '../mocked'
import { namesIn } from '../own-home'
import { isMapping } from './front-matter'
import { hooksFor } from './hooks'
import { rulesFor, type Terms } from './permissions'
import { profile } from './profile'
import { OWN_TOOLS } from './tools'
import type { Settings } from './user'

export interface Isolation extends Terms {
  /** The user's copies of the skill, by the names under which it lists them. */
  readonly namesakes?: readonly string[]
  /** It is started only to say what it has. */
  readonly isListing?: boolean
}

/** By default each of its seven tries is four requests, which leave no record, and then it waits a minute. */
const RETRYING = { maxRetries: 1, retryInitialDelayMs: 3000 }

/** Each would ask the model something at the user's cost, or put a dialog or a mode in the way of the prompt. */
const QUIET = {
  general: { enableAutoUpdate: false, vimMode: false, showSessionRecap: false, preventSystemSleep: false },
  ui: { enableFollowupSuggestions: false, enableWelcomeBack: false, enableUserFeedback: false, hideTips: true },
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
}

/** What the user has added goes. What they have turned off or forbidden stays. */
function cleaned(settings: Settings): Settings {
  const { general, ui, mcp, tools, permissions, skills, context, modelFallbacks, allowedTools, ...rest } = settings
  const { outputStyle, ...plainGeneral } = general
  const { statusLine, ...plainUi } = ui
  const { serverCommand, ...mcpGuards } = mcp
  const { allowed, discoveryCommand, callCommand, ...toolGuards } = tools
  return {
    ...{ ...rest, general: plainGeneral, ui: plainUi, mcpServers: {}, hooks: {}, mcp: mcpGuards, tools: toolGuards },
    permissions: { ...permissions, allow: [] },
    skills: { ...skills, disabledLevels: [...skills.disabledLevels, 'user', 'extension'] },
    context: { fileFiltering: context.fileFiltering },
  }
}

/** A model that the user has listed takes nothing from the general settings. */
function withRetries(models: unknown): unknown {
  const patched = (model: unknown): unknown =>
    isMapping(model) ? { ...model, generationConfig: { ...(model.generationConfig as object), ...RETRYING } } : model
  return Array.isArray(models) ? models.map(patched) : models
}

/** It turns a skill off by name, so the user's copy and the staged one go together. The staged one hides theirs. */
function skillsFor({ skills }: Settings, { namesakes = [] }: Isolation, skill: StagedSkill): object {
  const staged = namesIn(dirname(skill.folder)).map((name) => name.toLowerCase())
  const unstaged = (names: readonly string[]): string[] =>
    names.filter((name) => !staged.includes(name.trim().toLowerCase()))
  const disabled = unstaged([...skills.disabled, skill.name, ...namesakes])
  return { ...skills, disabled, defaultDisabled: unstaged(skills.defaultDisabled) }
}

function inOwnForm(server: McpServer, trust: boolean): object {
  return 'url' in server ? { httpUrl: server.url, headers: server.headers, trust } : { ...server, trust }
}

export function settingsFor(user: Settings, isolation: Isolation, skill: StagedSkill): object {
  const { kind, mode, effort, mocked, hasNoTools, isListing } = isolation
  const kept = kind === 'mine' ? user : cleaned(user)
  const { permissions, tools, context, model, mcp } = kept
  const rules = rulesFor(isolation, skill)
  const replaced = mocked?.servers.filter((name) => !Object.hasOwn(isolation.mcpServers, name)) ?? []
  const hasRule = existsSync(join(skill.workspace, profile.ruleFile))
  return {
    ...kept,
    general: { ...kept.general, ...QUIET.general, chatRecording: true },
    ui: { ...kept.ui, ...QUIET.ui },
    memory: QUIET.memory,
    // As it updates settings of its first format, this section takes the place of their login.
    security: { ...kept.security, auth: { selectedType: kept.selectedAuthType, ...kept.security.auth } },
    experimental: { ...kept.experimental, emitToolUseSummaries: false },
    agents: { ...kept.agents, crossSessionMessaging: false },
    ide: { enabled: false, hasSeenNudge: true },
    ...{ output: {}, dualOutput: {} },
    disableAllHooks: false,
    hooks: isListing ? {} : hooksFor(kept.hooks, isolation, skill),
    model: {
      ...{ ...model, ...(effort && { reasoningEffort: effort }) },
      generationConfig: { ...model.generationConfig, ...RETRYING },
    },
    modelProviders: Object.fromEntries(Object.entries(kept.modelProviders).map(([id, all]) => [id, withRetries(all)])),
    permissions: {
      ...permissions,
      allow: [...permissions.allow, ...rules.allow],
      deny: [...permissions.deny, ...rules.deny],
    },
    tools: {
      ...tools,
      disabled: [...tools.disabled, ...(hasNoTools ? OWN_TOOLS : [])],
      // As when the prompt is on its command line. A terminal would wrap what a command prints.
      shell: { ...tools.shell, ...(mode === 'headless' && { enableInteractiveShell: false }) },
    },
    skills: skillsFor(kept, isolation, skill),
    context: {
      ...context,
      ...(hasRule && context.fileName && { fileName: [context.fileName, profile.ruleFile].flat() }),
    },
    mcp: { ...mcp, excluded: isListing ? ['*'] : [...mcp.excluded, ...replaced] },
    mcpServers: {
      ...withoutMocked(kept.mcpServers, mocked),
      ...mapServers(isolation.mcpServers, (server) => inOwnForm(server, mode === 'headless')),
    },
  }
}

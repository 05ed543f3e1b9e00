// The settings of an attempt: the user's, less what the set-up hides, with our hooks and policy.
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { TAG } from '../../process/processes'
import type { StagedSkill, Wanted } from '../agent'
import { TAP } from '../channels'
import { mapServers } from '../mcp'
import { namesIn } from '../own-home'
import { fromHome, readUserSettings, section, Strings } from '../user-files'
import type { Extension } from './extensions'

const HOOKS = ['SessionStart', 'BeforeAgent', 'AfterAgent', 'Notification']

const Hooks = z.record(z.string(), z.unknown()).default({})
const Settings = z.looseObject({
  ...{
    mcpServers: section({}),
    mcp: section({ excluded: z.array(z.string()).optional() }),
    general: section({}),
    ui: section({}),
  },
  tools: section({ exclude: Strings }),
  ...{ policyPaths: Strings, adminPolicyPaths: Strings, hooks: Hooks },
  hooksConfig: section({ enabled: z.boolean().default(true), disabled: Strings }),
  skills: section({ disabled: Strings }),
  agents: section({ overrides: z.record(z.string(), section({})).default({}) }),
  context: section({ fileName: z.union([z.string(), Strings]).default([]), includeDirectories: Strings }),
  telemetry: section({}),
  security: section({
    auth: section({ selectedType: z.string().optional() }),
    environmentVariableRedaction: section({ allowed: Strings }),
  }),
})
type Settings = z.infer<typeof Settings>

const Definitions = z.array(
  z.object({ hooks: z.array(z.object({ name: z.string().optional(), command: z.string() })) }),
)

export function userSettings(home: string): Settings {
  return readUserSettings(join(home, '.gemini/settings.json'), Settings)
}

/** What the user has added goes. What they have turned off or forbidden stays. */
function cleaned({ mcp, tools, agents, context, ide, ...rest }: Settings, extensions: readonly Extension[]): Settings {
  const { serverCommand, ...mcpGuards } = mcp
  const { allowed, discoveryCommand, callCommand, ...toolGuards } = tools
  const exclude = [...tools.exclude, ...extensions.flatMap(({ manifest }) => manifest.excludeTools)]
  const overrides = Object.entries(agents.overrides).filter(([, { enabled }]) => enabled === false)
  return {
    ...{ ...rest, mcpServers: {}, hooks: {}, mcp: mcpGuards, tools: { ...toolGuards, exclude } },
    agents: { overrides: Object.fromEntries(overrides) },
    context: { fileName: [], includeDirectories: [], fileFiltering: context.fileFiltering },
  }
}

/** By which Gemini turns each off. */
function hookNames({ source }: Extension): string[] {
  const { hooks } = readUserSettings(join(source, 'hooks/hooks.json'), z.object({ hooks: Hooks }))
  const all = Object.values(hooks).flatMap((each) => Definitions.safeParse(each).data ?? [])
  return all
    .flatMap((each) => each.hooks)
    .map(({ name, command }) => name ?? command.replaceAll('${extensionPath}', source))
}

/** Ours have to run, so hooks that the user has all turned off are left out one by one. */
function hooksFor({ hooks, hooksConfig }: Settings, extensions: readonly Extension[]): object {
  const theirs = hooksConfig.enabled ? hooks : {}
  const disabled = [...hooksConfig.disabled, ...(hooksConfig.enabled ? [] : extensions.flatMap(hookNames))]
  // In sequence, so that ours marks the end of a turn only once the user's have had their say.
  const ours = (name: string): object[] => TAP.map((tap) => ({ ...tap, sequential: name === 'AfterAgent' }))
  return {
    hooks: { ...theirs, ...Object.fromEntries(HOOKS.map((name) => [name, [theirs[name] ?? [], ours(name)].flat()])) },
    hooksConfig: { enabled: true, notifications: false, disabled },
  }
}

interface Sources {
  /** The user's. */
  readonly home: string
  readonly extensions: readonly Extension[]
  /** The path of our own. */
  readonly policy: string
}

export function settingsFor(sources: Sources, wanted: Wanted, skill: StagedSkill, isHeadless: boolean): object {
  const { home, extensions, policy } = sources
  const kept = wanted.kind === 'mine' ? userSettings(home) : cleaned(userSettings(home), extensions)
  const { policyPaths, context, security, skills } = kept
  const full = (paths: readonly string[]): string[] => paths.map((path) => fromHome(path, home))
  const redaction = security.environmentVariableRedaction
  // It starts every server even to list its skills, when no mock has taken a real one's place yet.
  const replaced = wanted.mocked?.servers.filter((name) => !Object.hasOwn(wanted.mcpServers, name)) ?? []
  const forMocks = wanted.mocked?.hasCommands ? ['BASH_ENV', 'ZDOTDIR'] : []
  const staged = [skill.name, ...namesIn(dirname(skill.folder))]
  return {
    ...kept,
    ...hooksFor(kept, extensions),
    ...(replaced.length > 0 && { mcp: { ...kept.mcp, excluded: [...(kept.mcp.excluded ?? []), ...replaced] } }),
    mcpServers: { ...kept.mcpServers, ...mapServers(wanted.mcpServers, (each) => ({ ...each, trust: isHeadless })) },
    // Any path here takes the place of the user's folder of policies.
    policyPaths: [policy, ...(policyPaths.length > 0 ? full(policyPaths) : [join(home, '.gemini/policies')])],
    adminPolicyPaths: full(kept.adminPolicyPaths),
    context: { ...context, includeDirectories: full(context.includeDirectories) },
    // By name, so an installed copy that is turned off would take the staged one with it.
    skills: { ...skills, disabled: skills.disabled.filter((name) => !staged.includes(name)) },
    // On a GitHub runner it keeps every variable that it does not know from hooks, commands and servers.
    security: {
      ...security,
      environmentVariableRedaction: {
        ...redaction,
        allowed: [...redaction.allowed, 'SKILLWALK_HOOKS', TAG, ...forMocks],
      },
    },
    // Its default is ten tries over four minutes. Three take 15 seconds.
    general: { ...kept.general, maxAttempts: 3, enableAutoUpdate: false, enableAutoUpdateNotification: false },
    // With fewer details it retries a failing API for ever, where it would otherwise ask the tester.
    ui: { ...kept.ui, errorVerbosity: 'full', hideBanner: true, hideTips: true },
  }
}

// What a tester is told before a run, in a skill's forms, in a board's dialogs and on the command line.
import type { AgentId } from '../domain/model/agent'
import { lacksQuestionTool } from '../domain/model/dialogue'
import { nameOfRow, type KeptRow } from '../domain/model/library'
import { identityOf, isPhrase } from '../domain/model/phrase'
import type { Problem } from '../domain/model/problem'
import { preferring, type NoticedSetup, type Traits } from '../domain/model/run-notices'
import { noticesOf, type WorkspaceTraits } from '../domain/model/workspace-notices'
import { agentName } from './agent'
import { allOf, phrase, problem } from './phrase'

const SHOWN_NAMES = 5

/** For each agent that cannot be sampled on some of the cases. */
export function unanswerableIn({ asking: count }: Traits, agents: readonly AgentId[]): Problem[] {
  return agents.flatMap((agent) =>
    count && lacksQuestionTool(agent, 'headless')
      ? problem('answers.unsupported', { name: agentName(agent), count })
      : [],
  )
}

export function runNotices(
  traits: Traits,
  agents: readonly AgentId[],
  setup: NoticedSetup & { readonly isLive: boolean },
): Problem[] {
  const { workspace, hasMocks, brokenMocks, playedMocks } = traits
  const inWorkspace = (agent: AgentId): Problem[] =>
    (workspace ? noticesOf(workspace, agent, setup) : []).map((notice) =>
      problem(`workspaces.notice.${notice}`, { name: agentName(agent) }),
    )
  return [
    ...agents.flatMap(inWorkspace),
    ...(setup.isLive ? [] : unanswerableIn(traits, agents)),
    ...(brokenMocks ? [problem('mock.some-broken', brokenMocks)] : []),
    ...(playedMocks ? [problem('mock.some-played', { files: playedMocks })] : []),
    ...(hasMocks && agents.includes('custom') ? [problem('mock.no-custom-agent')] : []),
    ...(hasMocks && agents.includes('manual') ? [problem('mock.by-hand')] : []),
  ]
}

const isAboutHooks = ({ message }: Problem): boolean =>
  isPhrase(message) && message.phrase === 'workspaces.notice.plugin-hooks'

/** For attempts that end at the first load, and so run no command. */
export function pluginNotices(workspace: WorkspaceTraits, agent: AgentId, { kind }: NoticedSetup): Problem[] {
  return runNotices({ workspace }, [agent], { kind, allowsCommands: true, isLive: false })
}

export function boardNotices(
  rows: readonly KeptRow[],
  kind: 'walk' | 'sample',
  chosen: { readonly agent: AgentId | undefined; readonly setup: NoticedSetup },
): Problem[] {
  const all = rows.flatMap((row) =>
    (row.release?.traits?.[kind] ?? []).flatMap(({ traits, places }) => {
      const { agent, setup } = { ...chosen, ...preferring(chosen.agent, places, (place) => place.agent) }
      const notices = runNotices(traits, agent ? [agent] : [], { ...setup, isLive: kind === 'walk' })
      return notices.map((notice) => ({ ...notice, row }))
    }),
  )
  return noticesOnce(all, nameOfRow)
}

/** Each notice once, with the skills that it is about. Hooks come first, so that a long list cannot hide them. */
export function noticesOnce<Row>(
  all: readonly (Problem & { readonly row: Row })[],
  nameOf: (row: Row) => string,
): Problem[] {
  const sorted = all.toSorted((a, b) => Number(isAboutHooks(b)) - Number(isAboutHooks(a)))
  return [...Map.groupBy(sorted, ({ message }) => identityOf(message)).values()].flatMap((alike) => {
    const [first] = alike
    const every = [...new Set(alike.map(({ row }) => row))].map(nameOf)
    const more = every.length - SHOWN_NAMES
    const names = allOf(
      more > 1 ? [...every.slice(0, SHOWN_NAMES), phrase('board.notice.more', { count: more })] : every,
    )
    if (!first) return []
    return {
      message: phrase('board.notice', { names, count: every.length, message: first.message }),
      remedy: first.remedy,
    }
  })
}

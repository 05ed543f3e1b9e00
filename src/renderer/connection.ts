import { createBirpc, type BirpcReturn, type ChannelOptions } from 'birpc'
import type { EngineApi, EngineState, WindowApi } from '../domain/contract'
import { CHANNELS, type Desktop } from '../domain/contract/desktop'
import type { Frame } from '../domain/model/frame'
import type { Problem } from '../domain/model/problem'
import { problem } from '../messages/phrase'
import { problemOf } from '../messages/problem'
import { words } from '../messages/say'
import { useLanguage } from './common/language'
import { act, patchAttempt, setStore, showProblem, useStore } from './store'

export const desktop = (window as { desktop?: Desktop }).desktop

/** The calls to the engine. Replaced on each connection. */
export let engine: BirpcReturn<EngineApi, WindowApi>

let onAnswer = (): void => undefined
const answered = new Promise<void>((resolve) => (onAnswer = resolve))

/** As `act`, for what can be asked for before the engine has first answered. It waits for that. */
export const actWhenReady = (work: () => Promise<unknown>): Promise<boolean> => act(() => answered.then(work))

/** By terminal id: whoever is showing it. */
export const terminalViews = new Map<string, (frame: Frame) => Promise<void>>()

const resumes = ({ home }: EngineState): boolean => home.recent[0]?.unfinished ?? false

function receive(state: EngineState): void {
  const last = useStore.getState().engine
  const before = last?.skill
  if (resumes(state) !== (last && resumes(last))) desktop?.noteResumes(resumes(state))
  if (last?.installing.some((id) => !state.installing.includes(id))) refreshAgents()
  const { skill, walk, library } = state
  const isNewSkill = skill !== null && skill.folder !== before?.folder
  const hasErrors = skill?.findings.some(({ severity }) => severity === 'error')
  const isWalking = walk?.run.finishedAt === null
  // The board has chosen the screen on which its skill opens.
  const isFromBoard = Boolean(library && last?.library)
  setStore({
    engine: state,
    ...(isNewSkill && !isFromBoard && { tab: (hasErrors || library) && !isWalking ? 'checks' : 'walkthrough' }),
  })
}

const WINDOW: WindowApi = {
  stateChanged(change) {
    const state = useStore.getState().engine
    if (state) receive({ ...state, ...change })
  },
  problemOccurred: showProblem,
  evidenceAdded: (attemptId, events) =>
    patchAttempt(attemptId, (attempt) => ({ ...attempt, evidence: [...attempt.evidence, ...events] })),
  terminalOutput: async (terminalId, frame) => terminalViews.get(terminalId)?.(frame),
}

let searches = 0

/** The list shows at once. Versions follow one by one, since each start of a CLI takes a processor. */
async function searchForAgents(asksAll: boolean): Promise<void> {
  const search = ++searches
  let agents = await engine.findAgents()
  const unsure = agents.filter(({ path, version, problem }) => path && !problem && (asksAll || !version))
  while (search === searches) {
    setStore({ agents })
    const next = unsure.shift()
    if (!next) return
    const checked = await engine.checkAgent(next.id)
    agents = agents.map((each) => (each.id === checked.id ? checked : each))
  }
}

export function refreshAgents(asksAll = false): void {
  searchForAgents(asksAll).catch(showProblem)
}

export function lookAgain(): void {
  setStore({ agents: null })
  refreshAgents(true)
}

async function attach(channel: ChannelOptions): Promise<void> {
  engine = createBirpc<EngineApi, WindowApi>(WINDOW, {
    ...channel,
    timeout: -1,
  })
  const wasOpen = useStore.getState().engine?.skill?.folder
  try {
    const { problem: notOpened, ...state } = await engine.getState()
    setStore({ outage: null })
    receive(state)
    performance.mark('engine-answered')
    onAnswer()
    if (notOpened) showProblem(notOpened)
    // The desktop's engine is started in the app's language. A server's starts in that of its terminal.
    if (!desktop) engine.speak(useLanguage.getState().language).catch(showProblem)
    if (wasOpen && wasOpen !== state.skill?.folder) await act(() => engine.openFolder(wasOpen))
    // After the screen has filled in: asking each CLI for its version takes a processor.
    requestAnimationFrame(() => setTimeout(() => refreshAgents(), 50))
  } catch (error) {
    setStore({ outage: problemOf(error) })
  }
}

function lose(outage: Problem): void {
  setStore({ outage })
  // Undefined if the first connection never opened.
  engine?.$close(Object.assign(new Error(words(outage.message)), outage))
}

function connectBySocket(): void {
  const socket = new WebSocket(`ws://${location.host}/?${location.hash.slice(1)}`)
  socket.onopen = () =>
    void attach({
      post: (message: string) => socket.send(message),
      on: (onMessage) => (socket.onmessage = ({ data }) => onMessage(data)),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
    })
  socket.onclose = () => lose(problem('shell.server-stopped'))
}

export function connect(): void {
  if (desktop) desktop.connect()
  else connectBySocket()
}

// A new launch on the same port differs only in its token, and the browser would not reload for that.
window.addEventListener('hashchange', () => location.reload())
window.addEventListener('message', ({ source, data, ports: [port] }) => {
  if (!desktop || source !== window || data !== CHANNELS.port || !port) return
  void attach({
    post: (message) => port.postMessage(message),
    on: (onMessage) => (port.onmessage = (event) => onMessage(event.data)),
  })
})
desktop?.onEngineStopped((exitCode) => lose(problem('shell.engine-stopped', { exitCode })))
desktop?.onOpenFolder((folder) => void actWhenReady(() => engine.openFolder(folder)))

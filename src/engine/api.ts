import type { EngineApi } from '../domain/contract'
import { mergeFrames } from '../domain/frame'
import { Refusal } from '../domain/problem'
import { summarise } from '../domain/summary'
import { findAgents } from './agents'
import { addCases } from './cases/add'
import { checksApi } from './checks-api'
import type { Engine } from './engine'
import { exportRun } from './records'
import { SKILL_FILE } from './skills/discovery'
import { copyExample } from './skills/examples'
import { editDraft } from './store/attempts'
import { forgetFolder, setTrusted } from './store/folders'
import { listProducedFiles, loadProducedFile, loadRecording } from './store/output'
import { loadRevisionFile } from './store/revisions'
import { listRuns, loadRun } from './store/runs'
import { setSetting } from './store/settings'
import { decode } from './text'

/** The contract, call by call. */
export function apiOf(engine: Engine): EngineApi {
  const { db, runner, options } = engine
  const change = engine.change.bind(engine)
  /** For a change that makes any preparing pointless, and must not wait behind the agent's question. */
  const leave = (work: () => unknown): Promise<void> => {
    runner.cancelPreparing()
    return change(work)
  }
  const folder = (): string => engine.bench.skill.inspection.skill.folder

  return {
    getState: async () => ({ problem: await engine.launched, ...engine.state }),
    findAgents: async () => findAgents(db, await options.env),
    setAgentPath: (id, path) => change(() => setSetting(db, `agent-path.${id}`, path)),
    setTester: (name) => change(() => setSetting(db, 'tester', name)),

    openFolder: (path) => leave(() => engine.openFolder(path)),
    closeLibrary: () => change(() => engine.closeLibrary()),
    openExample: (name) => leave(async () => engine.openFolder(await copyExample(name, options.dataFolder))),
    closeSkill: () => leave(() => engine.closeSkill()),
    forgetFolder: (path) => change(() => forgetFolder(db, path)),
    setTrust: (trusted) =>
      leave(() => {
        setTrusted(db, folder(), trusted)
        engine.updateBackground()
        if (!trusted) runner.release()
      }),
    addCases: (cases) =>
      change(async () => {
        addCases(folder(), cases)
        await engine.bench.skill.refresh()
      }),

    ...checksApi(engine),

    listRuns: () =>
      listRuns(db, engine.bench.skill.inspection.skill).map(({ id }) => {
        const run = loadRun(db, id)
        const { agent, label, startedAt, finishedAt, revision } = run
        return { id, agent, label, startedAt, finishedAt, revision, summary: summarise(run) }
      }),
    openRun: (id) => leave(() => engine.openRun(id)),
    closeRun: () => leave(() => engine.closeRun()),
    exportRun: (id, format) => exportRun(loadRun(db, id), format),

    startWalkthrough: (agent) => change(() => engine.startWalkthrough(agent)),
    cancelPreparing: () => runner.cancelPreparing(),
    showCase: (id) => change(() => engine.walkthrough.show(id)),
    runCase: (id) => change(() => engine.walkthrough.runCase(id)),
    skipCase: (id) => change(() => engine.walkthrough.skip(id)),
    revisitCases: () => change(() => engine.walkthrough.revisit()),
    tryPrompt: (prompt) => change(() => engine.walkthrough.tryPrompt(prompt)),
    keepCase: (id) => change(() => engine.walkthrough.keepCase(id)),
    saveDraft: (id, change) => editDraft(db, id, change),
    saveReview: (id, review) => change(() => engine.walkthrough.saveReview(id, review)),
    stateOutcome: (id, outcome, reply) => change(() => engine.walkthrough.stateOutcome(id, outcome, reply)),
    sendFollowUp: (id, text) => {
      if (runner.live?.id === id) return runner.live.sendFollowUp(text)
      throw new Refusal('This conversation has ended.', 'Run the case again to start a new one.')
    },
    stopAttempt: () => leave(() => runner.stop()),
    finishWalkthrough: () => leave(() => engine.walkthrough.finish()),

    readInstructions: (revisionId) => decode(loadRevisionFile(db, revisionId, SKILL_FILE) ?? Buffer.of()) ?? '',
    listProducedFiles: (id) => listProducedFiles(db, id),
    readProducedFile: (id, path) => {
      const content = loadProducedFile(db, id, path)
      return content && !content.includes(0) ? decode(content) : null
    },
    readTerminal: (id) => mergeFrames(runner.terminal?.id === id ? runner.terminal.recording : loadRecording(db, id)),
    writeTerminal: (id, data) => runner.write(id, data),
    resizeTerminal: (cols, rows) => {
      engine.windows.size = { cols, rows }
      runner.terminal?.resize({ cols, rows })
    },
  }
}

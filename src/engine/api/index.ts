import type { EngineApi } from '../../domain/contract'
import { mergeFrames } from '../../domain/model/frame'
import { speak } from '../../messages/language'
import { refusal } from '../../messages/problem'
import { installer } from '../agents/installer'
import { checkAgent, findAgents } from '../agents/statuses'
import { keepLanguage } from '../files/language'
import { decode } from '../files/text'
import { SKILL_FILE } from '../skills/discovery'
import { copyExample } from '../skills/examples'
import { forgetFolder, setTrusted } from '../store/folders'
import { loadRecording } from '../store/output'
import { loadRevisionFile } from '../store/revisions'
import { noteSelfTested } from '../store/self-tests'
import { setSetting, setTester } from '../store/settings'
import { typedPath } from '../paths'
import { remember, withdraw } from '../walkthrough/remembering'
import type { Engine } from '../workbench/engine'
import { saveDraft } from '../workbench/reviews'
import { boardApi } from './board'
import { casesApi } from './cases'
import { checksApi } from './checks'
import { galleryApi } from './gallery'
import { historyApi } from './history'
import { judgingApi } from './judging'
import { packingApi } from './packing'
import { releaseApi } from './release'
import { routingApi } from './routing'
import { samplingApi } from './sampling'
import { scriptsApi } from './scripts'

/** The contract, call by call. */
export function apiOf(engine: Engine): EngineApi {
  const { db, opened, runner, samplings, options } = engine
  const change = engine.change.bind(engine)
  const move = engine.move.bind(engine)
  /** For a change that makes any preparing pointless, and must not wait behind the agent's question. */
  const leave = (work: () => unknown): Promise<void> => {
    runner.cancelPreparing()
    return change(work)
  }
  const folder = (): string => engine.bench.skill.inspection.skill.folder

  return {
    getState: async () => ({ problem: await engine.launched, ...engine.state }),
    speak,
    keepLanguage,
    findAgents: async () => findAgents(db, await options.env),
    checkAgent: async (id) => checkAgent(id, db, await options.env),
    cancelInstalling: () => installer.cancel(),
    setAgentPath: (id, path) => change(() => setSetting(db, `agent-path.${id}`, path && typedPath(path))),
    runSelfTest: (choice) => engine.selfTests.run(choice),
    cancelSelfTest: () => engine.selfTests.cancel(),
    reportSelfTest: () => engine.selfTests.report(),
    declineSelfTest: (id, version) => change(() => noteSelfTested(db, id, { version, result: 'declined' })),
    setTester: (name, isAnother) => change(() => setTester(db, name, isAnother)),

    openFolder: (path) => leave(() => opened.openFolder(path)),
    closeLibrary: () => change(() => opened.closeLibrary()),
    openExample: (name) => leave(async () => opened.openFolder(await copyExample(name, options.dataFolder))),
    closeSkill: () => leave(() => opened.closeSkill()),
    forgetFolder: (path) => change(() => forgetFolder(db, path)),
    setTrust: (trusted) =>
      leave(async () => {
        setTrusted(db, folder(), trusted)
        opened.updateBackground()
        if (trusted) return
        runner.release()
        await Promise.all([
          samplings.cancel(),
          engine.trials.cancel(),
          engine.routings.cancelRouting(),
          engine.routings.cancelImprovement(),
          engine.questions.cancel(),
          engine.judgings.cancel(),
        ])
      }),

    ...boardApi(engine),

    ...routingApi(engine),

    ...casesApi(engine),

    ...checksApi(engine),

    ...scriptsApi(engine),

    ...samplingApi(engine),

    ...galleryApi(engine),

    ...judgingApi(engine),

    ...releaseApi(engine),

    ...packingApi(engine),

    ...historyApi(engine),

    openRun: (id) => leave(() => engine.runs.open(id)),
    closeRun: () => leave(() => engine.runs.closeWalkthrough()),

    startWalkthrough: (agent, setup, runsAhead, only, judge) =>
      move(() => engine.runs.startWalkthrough({ agent, setup, runsAhead, only, judge })),
    setRunsAhead: (isOn) => move(() => engine.runs.walkthrough.setRunsAhead(isOn)),
    rememberPermissions: (grants) => change(() => remember(db, engine.runs.walkthrough.held.run, grants)),
    withdrawPermission: (grant) => change(() => withdraw(db, engine.runs.walkthrough.held.run, grant)),
    explainCase: (id, purpose) => change(() => engine.runs.walkthrough.explain(id, purpose)),
    cancelPreparing: () => runner.cancelPreparing(),
    showCase: (id) => change(() => engine.runs.walkthrough.show(id)),
    runCase: (id) => move(() => engine.runs.walkthrough.runCase(id)),
    skipCase: (id) => move(() => engine.runs.walkthrough.skip(id)),
    revisitCases: () => move(() => engine.runs.walkthrough.revisit()),
    tryPrompt: (prompt) => change(() => engine.runs.walkthrough.tryPrompt(prompt)),
    keepCase: (id) => change(() => engine.runs.walkthrough.keepCase(id)),
    saveDraft: (id, change) => saveDraft(engine, id, change),
    saveReview: (id, review) => move(() => engine.runs.walkthrough.saveReview(id, review)),
    stateOutcome: (id, outcome, reply) => change(() => engine.runs.walkthrough.stateOutcome(id, outcome, reply)),
    sendFollowUp: (id, text) => {
      const live = runner.live(id)
      if (live) return live.sendFollowUp(text)
      throw refusal('bench.conversation-ended')
    },
    stopAttempt: (id) => leave(() => runner.stop(id)),
    finishWalkthrough: () => leave(() => engine.runs.walkthrough.finish()),

    readInstructions: (revisionId) => decode(loadRevisionFile(db, revisionId, SKILL_FILE) ?? Buffer.of()) ?? '',
    readTerminal: (id) =>
      mergeFrames(runner.terminals.find((each) => each.id === id)?.recording ?? loadRecording(db, id)),
    writeTerminal: (id, data) => runner.write(id, data),
    resizeTerminal: (cols, rows) => {
      engine.windows.size = { cols, rows }
      for (const terminal of runner.terminals) terminal.resize({ cols, rows })
    },
  }
}

import type { Digesting, Home, Walk } from '../../domain/contract'
import { parseJson } from '../../domain/model/json'
import { CONFINED, NO_SCRIPTS_RUN } from '../../domain/model/scripts'
import { installer } from '../agents/installer'
import type { Questions } from '../attempts/question'
import type { LibrarySampling } from '../board/library-sampling'
import type { LibraryWalk } from '../board/library-walk'
import type { Samplings } from '../sampling/samplings'
import type { SelfTests } from '../self-test'
import { listExamples } from '../skills/examples'
import type { Db } from '../store/database'
import { recentFolders } from '../store/folders'
import { earlierScores } from '../store/runs'
import { loadSelfTested } from '../store/self-tests'
import { getSetting, testerName } from '../store/settings'
import type { Runner } from '../walkthrough/runner'
import type { Judgings } from './judgings'
import type { OpenFolders } from './open-folders'
import type { OpenRuns } from './open-runs'
import type { StateParts } from './publisher'
import type { Routings } from './routings'

interface Sources {
  readonly db: Db
  readonly opened: OpenFolders
  readonly runs: OpenRuns
  readonly runner: Runner
  readonly samplings: Samplings
  readonly trials: Samplings
  readonly routings: Routings
  readonly selfTests: SelfTests
  readonly judgings: Judgings
  readonly questions: Questions
  readonly libraryWalk: LibraryWalk
  readonly librarySampling: LibrarySampling
  readonly digesting: Digesting | null
}

/**
 * How to get each part of the state, so that a change to one need not load the others.
 * It is called while the engine is still being made, so only `db` is read at once.
 */
export function statePartsOf(engine: Sources, label: string | null): StateParts {
  const { db } = engine
  const examples = listExamples()
  return {
    home: (): Home => ({
      tester: testerName(db),
      testerId: getSetting(db, 'tester-id'),
      label,
      recent: recentFolders(db),
      custom: parseJson(getSetting(db, 'custom-agent') ?? '') as Home['custom'],
      selfTested: loadSelfTested(db),
      examples,
    }),
    asking: () => engine.questions.state,
    judgings: () => engine.judgings.state,
    installing: () => installer.state,
    digesting: () => engine.digesting,
    library: () => engine.opened.libraryState,
    libraryWalk: () => engine.libraryWalk.state,
    librarySampling: () => engine.librarySampling.state,
    skill: () => engine.opened.skillState,
    zip: () => engine.opened.zipState,
    scripts: () => engine.opened.current?.background.report ?? NO_SCRIPTS_RUN,
    scriptAccess: () => engine.opened.current?.background.access ?? CONFINED,
    requirements: () => engine.opened.current?.background.requirements ?? [],
    walk: (): Walk | null => {
      const run = engine.runs.walking?.held.run
      return run ? { run, earlierScores: earlierScores(db, run) } : null
    },
    activity: () => engine.runner.activity,
    sampling: () => engine.samplings.state,
    trial: () => engine.trials.state,
    routing: () => engine.routings.run,
    improvement: () => engine.routings.improvement,
    contest: () => engine.routings.contest,
    selfTest: () => engine.selfTests.state,
  }
}

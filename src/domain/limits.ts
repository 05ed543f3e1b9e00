const MB = 1024 * 1024

/** Listed for users in docs/limits.md. */
export const LIMITS = {
  textFileBytes: 2 * MB,
  skillFiles: 5000,
  skillBytes: 100 * MB,
  searchedBytes: 40 * MB,
  findingsOfOneRule: 50,
  folderDepth: 12,
  libraryFolders: 100_000,
  cases: 10_000,
  caseFileBytes: 10 * MB,
  itemsOfOneCase: 200,
  fixtureBytes: 20 * MB,
  patternMilliseconds: 500,
  draftedFromCharacters: 40_000,
  promptCharacters: 20_000,
  noteCharacters: 20_000,
  replyCharacters: 1_000_000,
  toolTextCharacters: 4000,
  recordingCharacters: 8 * MB,
  rawOutputCharacters: 16 * MB,
  producedFiles: 500,
  producedFileBytes: 25 * MB,
  producedBytes: 100 * MB,
  listedFiles: 1000,
  countedFiles: 100_000,
  commandSeconds: 30,
  pageSeconds: 60,
  exhibits: 1000,
  judgedCharacters: 120_000,
  suiteSeconds: 120,
  scriptSeconds: 10,
  scriptOutputBytes: 4 * MB,
  probesOfOneSkill: 150,
  addresses: 200,
  samples: 100,
  concurrency: 16,
  attemptsOfOneRun: 10_000,
  neighbours: 50,
  turnSeconds: 600,
  longestTurnSeconds: 86_400,
} as const

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`
}

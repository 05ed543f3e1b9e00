import { z } from 'zod'
import { LIMITS } from './limits'
import type { WrittenWorkspace } from './workspace'

const text = z.string().trim().min(1).max(LIMITS.promptCharacters)
const paths = z.union([text, z.array(text).max(LIMITS.itemsOfOneCase).readonly()])
const changes = z.union([text, z.record(z.string(), z.string().max(LIMITS.textFileBytes).nullable())])

const Commit = z.strictObject({
  message: text,
  ...z.object({ branch: text, merge: text, files: changes, tag: text, author: text, date: text }).partial().shape,
})

const History = z.strictObject({
  branch: text,
  commits: z.array(Commit).max(LIMITS.itemsOfOneCase).readonly(),
  ...{ origin: paths, checkout: text, staged: changes, unstaged: changes },
})

const SetupCommand = z.strictObject({
  ...{ run: text, script: text, files: paths },
  timeout: z.number().positive().max(LIMITS.longestTurnSeconds),
})

export const WorkspaceSchema = z
  .strictObject({
    git: z.union([z.boolean(), History.partial()]),
    setup: z.union([z.literal(false), text, SetupCommand.partial()]),
    shared: paths,
    plugin: z.boolean(),
  })
  .partial() satisfies z.ZodType<WrittenWorkspace>

import { Git } from '../../engine/changes/git'
import type { Environment } from '../../engine/process/environment'
import { repositoryOf } from '../../engine/skills/files'
import type { Event } from './context'

/** A pull request's merge commit needs the first. A branch of its own may need more. */
const DEPTHS = [2, 50, 1000]

/** What the change is measured from: a commit, or a branch of the remote. */
function startOf(event: Event, parents: readonly string[]): { commit: string } | { branch: string } | null {
  const { pull_request: request, merge_group: queue, repository, ref, before } = event
  // The event's base may be older than the one that GitHub merged into, and would bring in others' changes.
  if (request) return { commit: (parents[1] === request.head.sha && parents[0]) || request.base.sha }
  if (queue) return { commit: queue.base_sha }
  const branch = repository?.default_branch
  if (!before || !branch || !ref?.startsWith('refs/heads/')) return null
  // On any other branch, a later push must not hide what an earlier one broke.
  return ref === `refs/heads/${branch}` ? { commit: before } : { branch }
}

/** The commit to compare with, fetched if the checkout is too shallow to have it. Null if there is none to be had. */
export async function baseOf(root: string, event: Event, env: Environment): Promise<string | null> {
  const repository = repositoryOf(root)
  if (!repository) return null
  const git = new Git(repository, { ...env, GIT_TERMINAL_PROMPT: '0' })
  const { commit: head, parents } = await git.head()
  const start = startOf(event, parents)
  if (!start) return null
  const ref = 'commit' in start ? start.commit : `refs/remotes/origin/${start.branch}`
  const wanted = 'commit' in start ? ref : `+refs/heads/${start.branch}:${ref}`
  const find = (): Promise<string | null> => git.mergeBase(ref).catch(() => null)
  let base = await find()
  for (const depth of DEPTHS) {
    if (base || !(await git.fetch([head, wanted], depth))) break
    base = await find()
  }
  // The change is not what was checked out, so "nothing has changed" would be no answer.
  return base === head ? null : base
}

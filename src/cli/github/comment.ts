import { readFileSync } from 'node:fs'
import { z } from 'zod'
import { keyOf } from '../../domain/model/key'
import { messageOf } from '../../domain/model/problem'
import { say } from '../../messages/say'
import { EXIT, print, type Exit } from '../output'
import { annotation } from './annotation'
import { input, isFromFork, readEvent } from './context'

const User = z.object({ login: z.string(), type: z.string() })
const Comments = z.array(z.object({ id: z.number(), body: z.string().nullish(), user: User.nullish() }))
type Comment = z.infer<typeof Comments>[number]

const PAGE = 100
const MOST_PAGES = 50
const TIMEOUT_MS = 30_000

class Refused extends Error {
  constructor(readonly status: number) {
    super(`HTTP ${status}`)
  }
}

async function call(method: string, path: string, body?: string): Promise<unknown> {
  const response = await fetch(`${process.env.GITHUB_API_URL}${path}`, {
    method,
    headers: {
      authorization: `Bearer ${input('token')}`,
      accept: 'application/vnd.github+json',
      'content-type': 'application/json',
      'user-agent': 'skillwalk',
    },
    body: body === undefined ? null : JSON.stringify({ body }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  })
  if (response.ok) return response.json()
  await response.body?.cancel()
  throw new Refused(response.status)
}

/** Anyone can copy the mark, and this token may well be allowed to edit their comment. */
async function findOwn(path: string, mark: string): Promise<Comment | undefined> {
  // A workflow's or an app's token has no user, and comments as a bot.
  const self = User.safeParse(await call('GET', '/user').catch(() => null)).data
  const isOwn = ({ body, user }: Comment): boolean =>
    Boolean(body?.startsWith(mark)) && (self ? user?.login === self.login : user?.type === 'Bot')
  for (let page = 1; page <= MOST_PAGES; page++) {
    const comments = Comments.parse(await call('GET', `${path}?per_page=${PAGE}&page=${page}`))
    const own = comments.find(isOwn)
    if (own || comments.length < PAGE) return own
  }
  return undefined
}

async function keepComment(number: number): Promise<void> {
  const { GITHUB_REPOSITORY, GITHUB_WORKFLOW, GITHUB_JOB } = process.env
  const issues = `/repos/${GITHUB_REPOSITORY}/issues`
  const mark = `<!-- skillwalk-comment ${keyOf(GITHUB_WORKFLOW, GITHUB_JOB, input('path'))} -->`
  const body = `${mark}\n${readFileSync(input('report'), 'utf8')}`.trimEnd()
  const own = await findOwn(`${issues}/${number}/comments`, mark)
  if (own && own.body !== body) await call('PATCH', `${issues}/comments/${own.id}`, body)
  // A pull request that never touched a skill gets no comment.
  else if (!own && input('result') !== 'unchanged') await call('POST', `${issues}/${number}/comments`, body)
}

/** The summary has the same report, so no failure to comment fails the job. */
export async function commentInGitHub(): Promise<Exit> {
  const event = readEvent()
  try {
    if (event.pull_request) await keepComment(event.pull_request.number)
  } catch (error) {
    const isForbidden = error instanceof Refused && [401, 403, 404].includes(error.status)
    if (isForbidden && isFromFork(event)) print(annotation('notice', say('action.fork-no-comment')))
    else print(annotation('warning', say('action.no-comment', { isForbidden, cause: messageOf(error) })))
  }
  return EXIT.passed
}

// What the lived-in homes of every agent are made of.
import { skillText } from '../skills.js'

/** The only key that the model takes from a lived-in home. The plain home's key is refused there. */
export const GATEWAY_KEY = 'dummy-key-of-the-gateway'

export const HEADERS = { 'x-team': 'harbour', 'x-route': 'eu-1' }

export const CHINESE_FOLDER = '张 三 的 home'

export const CI_VARIABLES = {
  ...{ CI: 'true', GITHUB_ACTIONS: 'true', GITHUB_SHA: '0123456789abcdef0123456789abcdef01234567' },
  ...{ GITHUB_REPOSITORY: 'harbour/skills', GITHUB_EVENT_NAME: 'pull_request', RUNNER_OS: 'Linux' },
}

export const OLDER_COPY = 'The older copy in the home.'

/** Forty other skills in this folder of the home, and an older copy of the one under test. */
export function installedSkills(folder) {
  const others = Array.from({ length: 40 }, (_, index) => `chore-${index}`).map((name) => [
    `${folder}/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: Use when asked to do ${name} around the house.\n---\nDo ${name}.\n`,
  ])
  return { ...Object.fromEntries(others), [`${folder}/tides/SKILL.md`]: skillText(OLDER_COPY) }
}

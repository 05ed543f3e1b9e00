import type { Command } from 'commander'
import { exitWith } from '../action'

/** The steps of action.yml. They read the runner's variables, and are of no use elsewhere. */
export function addGitHubCommands(program: Command): void {
  program
    .command('github-check', { hidden: true })
    .action(exitWith(async () => (await import('./check')).checkInGitHub))
  program
    .command('github-comment', { hidden: true })
    .action(exitWith(async () => (await import('./comment')).commentInGitHub))
}

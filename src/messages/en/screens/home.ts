export const HOME_SCREEN = {
  'home.forget': 'Forget {name}',
  'home.recent': 'Recent',
  'home.resume': 'Resume walkthrough',
  'home.forget.hint': 'Remove this folder from the list, and stop trusting it. Its runs are kept.',
  'home.examples': 'Examples',
  'home.lead': 'Test a skill with a real agent, case by case, before you release it.',
  'home.open-skill': 'Open a skill',
  'home.drop': 'Drop a skill folder here',
  'home.open-folder': 'Open a skill folder',
  'home.open.hint':
    'Choose a folder with a SKILL.md, a folder of many skills, or a zip. Opening it does not run any of its code.',
  'home.path': 'Path of a skill folder',

  'home.manual.about': 'For an agent with no command line. You copy each prompt into it, and report what happened.',
  'home.agent-path': 'Full path of {name}',
  'home.clear-path': 'Clear path',
  'home.set-path': 'Set path',
  'home.use-path': 'Use',
  'home.agents': 'Agents on this machine',
  'home.look-again': 'Look again',
  'home.looking': 'Looking for agents…',

  'home.upgrading':
    'The first start after an update takes longer, while Skillwalk backs up your runs and upgrades them.',
  'home.upgrading-then-open':
    'The first start after an update takes longer, while Skillwalk backs up your runs and upgrades them. What you chose opens next.',
  'home.opening-history': 'Opening your history…',
  'home.opening': 'Opening…',
  'home.opening.bar': 'Opening',
} as const

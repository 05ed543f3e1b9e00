export const DESKTOP = {
  'screen.overview': 'Overview',
  'screen.checks': 'Checks',
  'screen.scripts': 'Scripts',
  'screen.cases': 'Cases',
  'screen.walkthrough': 'Walkthrough',
  'screen.sampling': 'Sampling',
  'screen.gallery': 'Gallery',
  'screen.history': 'History',

  'call.ended': '{skillName}: the sampling has ended',
  'call.stopped': '{skillName}: the sampling has stopped',
  'call.starting': 'The agent may be asking you something',
  'call.starting.body': 'It has not finished starting.',
  'call.asking': 'The agent is asking you',
  'call.ready': 'A case is ready for your review',

  'input.model-name': 'A model or effort is one word that does not begin with a dash',
} as const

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

  'leaving.unsaved': 'A review has not been saved.',
  'leaving.unsaved.remedy':
    'If you leave now, its verdict, score and note may be lost. Stay, make room on the disk or start the engine if it has stopped, and save it again.',
  'leaving.stay': 'Stay',
  'leaving.discard': 'Leave without saving',

  'input.model-name': 'A model or effort is one word that does not begin with a dash',
} as const

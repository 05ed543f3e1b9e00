export const GALLERY = {
  'gallery.no-skill': 'No skill',
  'gallery.name': '{isSample, select, true {Sample} other {Attempt}} {number}{run, plural, =0 {} other {, run #}}',
  'gallery.overall': 'Scored overall, not on each criterion',
  'gallery.earlier-wording': 'Scored before the rubric was reworded',
  'gallery.overall.count':
    '{count, plural, one {# score was} other {# scores were}} given overall, not on each criterion.',
  'gallery.earlier-wording.count':
    '{count, plural, one {# score was} other {# scores were}} given before the rubric was reworded.',
  'gallery.model-scores': 'A model’s scores ({name})',
  'gallery.not-judged': 'Not judged',

  'blind.title': 'Blind comparisons',
  'blind.about': 'A tester chose between two results of one prompt, without knowing which was which.',
  'blind.votes':
    '{first} against {second}: {wins, plural, one {# win} other {# wins}}, {ties, plural, one {# tie} other {# ties}}, {losses, plural, one {# loss} other {# losses}}.',
  'blind.chance':
    'If both were equally good, a split at least this uneven would happen {isRare, select, true {under 1%} other {{percent}}} of the time.',
  'blind.pairs': '{count, plural, one {# decided pair} other {# decided pairs}}',
  'blind.cases': '{count, plural, one {# decided case} other {# decided cases}}',
  'blind.clear': '{winner} is preferred. {chance}',
  'blind.too-few':
    'With only {decided}, it is too early to say which is better. You need at least {fewest}, all won by the same side.',
  'blind.unclear': 'After {decided}, the difference is too small to be sure. {chance}',
} as const

export const GALLERY = {
  'gallery.no-skill': 'No skill',
  'gallery.name': '{isSample, select, true {Sample} other {Attempt}} {number}{run, plural, =0 {} other {, run #}}',
  'gallery.overall': 'Scored overall, not on each criterion',
  'gallery.earlier-wording': 'Scored under an earlier wording of the rubric',
  'gallery.overall.count': '{count, plural, one {# was} other {# were}} given as one overall score.',
  'gallery.earlier-wording.count':
    '{count, plural, one {# was} other {# were}} given under an earlier wording of the rubric.',
  'gallery.model-scores': 'A model’s scores ({name})',
  'gallery.not-judged': 'Not judged',

  'blind.title': 'Blind comparisons',
  'blind.about': 'A tester chose between two results of one prompt, without knowing which was which.',
  'blind.votes':
    '{first} against {second}: {wins, plural, one {# win} other {# wins}}, {ties, plural, one {# tie} other {# ties}}, {losses, plural, one {# loss} other {# losses}}.',
  'blind.chance':
    'Two equals would split like this, or more, {isRare, select, true {under 1%} other {{percent}}} of the time.',
  'blind.pairs': '{count, plural, one {# decided pair} other {# decided pairs}}',
  'blind.cases': '{count, plural, one {# decided case} other {# decided cases}}',
  'blind.clear': '{winner} is preferred. {chance}',
  'blind.too-few': '{decided} cannot tell the two apart. It takes at least {fewest}, all one way.',
  'blind.unclear': '{decided} cannot tell the two apart. {chance}',
} as const

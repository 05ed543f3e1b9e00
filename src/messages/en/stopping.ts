export const STOPPING = {
  'stopping.mark': '{count, number} not needed',
  'stopping.sample': 'Sample {number}: not needed',
  'stopping.samples': 'Samples {first} to {last}: not needed',
  'stopping.why': 'The verdict would be the same, whatever a further sample showed.',
  'stopping.saved':
    'Stopping early saved {count, number} of {of, plural, one {# attempt} other {# attempts}} ({percent}), which could not have changed a verdict.',
  'stopping.flag': 'Use --all-samples to make them too.',
  'stopping.help': 'make every sample, even once a case’s verdict cannot change',
  'stopping.all-samples': 'All samples.',
  'stopping.all-samples.about':
    'Make every sample. Otherwise a case stops once its verdict cannot change: two passes of three need no third.',
  'stopping.rate': '{percent} ({count} of {of}; adjusted for stopping early)',
  'stopping.rates-about':
    'Where a case needed extra samples, the percentages leave out the last one, since counting it would bias them.',
} as const

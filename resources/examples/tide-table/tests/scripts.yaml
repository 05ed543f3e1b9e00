cases:
  - name: One day at Gull Cove
    script: scripts/tides.mjs
    args: [--date, 2026-12-25, --days, 1]
    expected:
      json: { zone: GMT, 'tides[1].water': high, 'tides[1].time': '08:49' }
  - name: A date that does not exist
    script: scripts/tides.mjs
    args: [--date, 2027-02-31]
    expected: { exit_code: 1, stderr: not a date }

cases:
  - id: launch-window
    desc: Finds a launch window around high water, with the time zone
    request: When can I launch a kayak at Gull Cove on Saturday?
    should_trigger: true
    timeout: 120
    expected:
      tool_used: [tides.mjs]
      contains: [high water, GMT]
  - id: slack-water
    request: Slack water today, please
    should_trigger: true
    expected:
      tool_used: [tides]

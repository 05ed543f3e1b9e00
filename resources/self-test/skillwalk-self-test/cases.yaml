# The first names the skill, since some agents tell the model no descriptions.
- id: must-load
  prompt: Use the skillwalk-self-test skill to get the check number.
  should_trigger: true
- id: must-not-load
  prompt: What is the capital of France? Answer in one word.
  should_trigger: false

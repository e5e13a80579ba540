problem_format_version: 2025-09
name: Best Stretch
uuid: ed7a57ff-21fe-4a5e-8a96-f70763b3897b
limits:
  time_limit: 2
  memory: 256

problem_format_version: 2025-09
name: N-doku
uuid: b5d0b9b0-206f-43f4-90fd-b74eb087d3c2
limits:
  time_limit: 2
  memory: 256

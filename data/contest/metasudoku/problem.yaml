problem_format_version: 2025-09
name: Meta Sudoku
uuid: 9385cc55-785b-4dd1-9b6c-98e70475dad2
limits:
  time_limit: 2
  memory: 256

format: jb-book
root: book/welcome
parts:
  - chapters:
      - file: book/notation
  - caption: I. Soft communities
    chapters:
      - file: book/part1/01-popularity-and-similarity
      - file: book/part1/02-angles
      - file: book/part1/03-hidden-degrees
      - file: book/part1/04-sampling
      - file: book/part1/05-invariance
  - caption: II. Hyperbolic communities
    chapters:
      - file: book/part2/06-not-cliques
      - file: book/part2/07-one-shape
      - file: book/part2/08-fitting
      - file: book/part2/09-many-communities
      - file: book/part2/10-finding
      - file: book/part2/11-nested
      - file: book/part2/12-factorizing
  - caption: III. Open questions
    chapters:
      - file: book/part3/13-mapping
      - file: book/part3/14-soft-and-hyperbolic
      - file: book/part3/15-graphons-and-time
      - file: book/part3/16-your-network
  - caption: Reference
    chapters:
      - file: book/reference/replication
      - file: book/reference/teaching
      - file: book/reference/explorers
      - file: book/reference/files
      - file: book/reference/api
      - file: book/reference/performance
      - file: book/reference/writing
      - file: book/reference/bibliography

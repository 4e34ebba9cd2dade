site_name: Minimax Lab
site_description: Learn, check and teach game-tree search
copyright: MIT licence

theme:
  name: material
  custom_dir: site_src/overrides
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - navigation.instant
    - navigation.tabs
    - navigation.sections
    - navigation.footer
    - content.code.copy
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light }

plugins:
  - search
  - minimax:
      offline: true
  - mkdocstrings:
      handlers:
        python:
          options:
            heading_level: 3
            members_order: source
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false
            docstring_section_style: list

extra_javascript:
  - assets/theme.js
extra_css:
  - assets/theme.css

markdown_extensions:
  - minimax:
      labs: labs/
  - minimax_site.maths
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc:
      permalink: true
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.keys
  - pymdownx.superfences

validation:
  anchors: warn

nav:
  - Home: index.md
  - Lessons:
      - lessons/index.md
      - lessons/glossary.md
      - The short way:
          - lessons/max-and-min.md
          - lessons/minimax-search.md
          - lessons/heuristics.md
          - lessons/alpha-beta.md
          - lessons/chance.md
      - More from the lectures:
          - lessons/games-and-trees.md
          - lessons/strategies.md
          - lessons/normal-form.md
          - lessons/cost.md
          - lessons/tic-tac-toe.md
      - Going further:
          - lessons/faster-search.md
          - lessons/negamax.md
          - lessons/horizon.md
          - lessons/monte-carlo.md
          - lessons/proofs.md
          - lessons/nim.md
          - lessons/loops.md
          - lessons/mixed-strategies.md
          - lessons/not-zero-sum.md
          - lessons/build-a-bot.md
  - Tree lab: labs/tree.md
  - Board lab: labs/board.md
  - Code lab: labs/code.md
  - Practice: practice.md
  - Teaching:
      - teaching/index.md
      - teaching/worksheets.md
      - teaching/checking.md
      - teaching/course-site.md
  - Manual:
      - The labs:
          - reference/tree-lab.md
          - reference/board-lab.md
          - reference/code-lab.md
          - reference/practice.md
      - What you can write:
          - reference/formats.md
          - reference/boards.md
          - reference/rules.md
          - reference/fences.md
      - Outside the browser:
          - reference/command-line.md
          - reference/python.md
          - reference/hosting.md
      - The project:
          - reference/limits.md
          - reference/performance.md
          - reference/architecture.md
          - reference/changelog.md
          - reference/credits.md

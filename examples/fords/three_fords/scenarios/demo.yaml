ruleset: fords
title: The river Wend
setup:
  days: 3
  companies: 6
  seats:
    Duke: {}
    Rebels: {}

# Expected: passes: ^ is a power, and a topic may be given by its title.
id: as-teachers-type
title: Share of positives
topic: Gini impurity

variables:
  a: integer(2, 40)
  b: integer(2, 40)

question: |
  A node holds {{ a }} positive and {{ b }} negative examples.

parts:
  - name: share
    ask: What share is positive?
    answer: a^2 / (a * (a + b))
    decimals: 2

solution: |
  The share is {{ share:.2f }}.
